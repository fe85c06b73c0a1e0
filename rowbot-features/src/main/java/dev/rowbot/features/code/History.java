package dev.rowbot.features.code;

import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.job.Jobs;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.store.Store;
import java.util.List;
import java.util.function.Supplier;

/** Where the changes of every code folder are kept. */
record History(CodeFolders folders, Store store, Supplier<Jobs> jobs) {
    Changes of(CodeFolder folder, Patch patch) {
        return new Changes(folder, store.shelf("changes"), jobs.get().time(), patch);
    }

    Changes of(CodeFolder folder, ToolContext context) {
        return of(folder, patch(folder, context));
    }

    static Patch patch(CodeFolder folder, ToolContext context) {
        return new Patch(folder, file -> CodeFolders.isSecret(file, context), context.mask());
    }

    /** Adds a recorded change to its step. */
    static ToolResult noting(Change change, CodeFolder folder, ToolResult result) {
        ToolResult noted = result.changed(change.files().stream()
                        .map(delta -> folder.top().resolve(delta.path()))
                        .toList())
                .withFact("change", change.id());
        List<String> lost = change.files().stream()
                .filter(delta -> delta.before().isUnread())
                .map(FileDelta::path)
                .toList();
        return lost.isEmpty()
                ? noted
                : noted.showing(Part.warning("Undo cannot put back " + Patch.some(lost)
                        + ": no copy is kept of secret, ignored or very large files."));
    }
}
