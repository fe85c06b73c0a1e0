package dev.rowbot.features.code;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.file.Fingerprint;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.code.WorkCopy;
import java.nio.file.Path;
import java.util.List;

/** The changes that wait in a sandbox or a child's worktree, as they stand now. */
final class Waiting {
    private final History history;
    private final CodeFolder folder;
    private final WorkCopy copy;
    private final ToolContext context;
    private final List<FileDelta> deltas;

    Waiting(History history, CodeFolder folder, WorkCopy copy, ToolContext context) {
        this.history = history;
        this.folder = folder;
        this.copy = copy;
        this.context = context;
        this.deltas = copy.pending().stream()
                .filter(delta -> file(delta).startsWith(context.workspace()))
                .toList();
    }

    boolean isEmpty() {
        return deltas.isEmpty();
    }

    String names() {
        return Patch.some(deltas.stream().map(FileDelta::path).toList());
    }

    String diff() {
        return History.patch(folder, context).of(deltas);
    }

    /** {@code wayOut} tells the model what it can do about a conflict. */
    Action describe(String title, String wayOut) {
        if (deltas.isEmpty()) {
            return Action.of(Effect.READ, "Nothing to apply").assuming(fingerprint());
        }
        List<String> conflicts = folder.conflicts(deltas);
        if (!conflicts.isEmpty()) {
            throw new RowbotException("Conflict: " + Patch.some(conflicts)
                    + " also changed in the real folder meanwhile. Nothing was applied, "
                    + "and both versions are kept. " + wayOut);
        }
        List<Impact> impacts = deltas.stream()
                .map(delta -> context.places()
                        .changing(delta.after().exists() ? Effect.WRITE : Effect.DELETE, Target.file(file(delta))))
                .toList();
        return Action.of(impacts, "Apply changes to " + countAndNames())
                .titled(title)
                .showing(Part.diff(diff()))
                .assuming(fingerprint());
    }

    ToolResult apply(CallContext call) {
        if (!call.action().precondition().equals(fingerprint())) {
            return ToolResult.failure("The waiting changes changed just now, so nothing was applied. Try again.");
        }
        if (deltas.isEmpty()) {
            return ToolResult.text("No changes are waiting.");
        }
        // Recorded first, so that undo can repair an apply that a crash cut short.
        Changes changes = history.of(folder, call);
        Change change = changes.record(call, call.action().summary(), deltas, true);
        try {
            copy.apply(deltas);
        } catch (RowbotException e) {
            changes.remove(change);
            throw e;
        }
        return History.noting(change, folder, ToolResult.text("Applied the changes to " + countAndNames()));
    }

    /** Drops the changes to {@code paths}, which start in the workspace, or to all files if there are none. Returns their diff. */
    String discard(List<String> paths) {
        List<Path> chosen = paths.stream()
                .map(path -> context.workspace().resolve(path).normalize())
                .toList();
        List<FileDelta> dropped = deltas.stream()
                .filter(delta -> chosen.isEmpty() || chosen.stream().anyMatch(file(delta)::startsWith))
                .toList();
        if (dropped.isEmpty()) {
            throw new RowbotException("No such change is waiting in the sandbox.");
        }
        String diff = History.patch(folder, context).of(dropped);
        copy.discard(dropped.stream().map(FileDelta::path).toList());
        return diff;
    }

    private String countAndNames() {
        return Texts.count(deltas.size(), "file") + ": " + names();
    }

    private Path file(FileDelta delta) {
        return folder.top().resolve(delta.path());
    }

    private String fingerprint() {
        return Fingerprint.of(deltas.toString());
    }
}
