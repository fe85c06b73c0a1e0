package dev.rowbot.features.code;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.domain.file.Fingerprint;
import dev.rowbot.engine.json.Records;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.store.Shelf;
import dev.rowbot.ports.time.Time;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The recorded changes of one code folder, from every conversation. They are kept for 30 days. */
public final class Changes {
    /**
     * What an undo did.
     *
     * @param left the files that stay as they are, each with the reason
     */
    public record Undone(Change change, List<String> restored, Map<String, String> left) {}

    private final CodeFolder folder;
    private final Shelf shelf;
    private final Time time;
    private final Patch patch;
    private final String key;
    private final Records<Change> records;

    Changes(CodeFolder folder, Shelf shelf, Time time, Patch patch) {
        this.folder = folder;
        this.shelf = shelf;
        this.time = time;
        this.patch = patch;
        this.key = Fingerprint.of(folder.top().toString()).substring(0, 32);
        this.records = new Records<>(shelf, key + "/", Change.class);
    }

    /** The top of the work tree, where the paths of changes start. */
    public Path top() {
        return folder.top();
    }

    /** The newest first. */
    public List<Change> list() {
        Instant oldest = time.now().minus(CodeFolder.RETENTION);

        List<Change> changes = new ArrayList<>();
        for (Change change : records.stream().toList()) {
            if (change.at().isBefore(oldest)) {
                remove(change);
            } else {
                changes.add(change);
            }
        }
        changes.sort(Comparator.comparing(Change::id).reversed());
        return changes;
    }

    public Change require(int id) {
        return list().stream()
                .filter(change -> change.id() == id)
                .findFirst()
                .orElseThrow(() -> new RowbotException(
                        "There is no change " + id + " in " + top() + ". See: rowbot changes list"));
    }

    /** The latest change that is certainly the agent's and has not been undone. */
    public Optional<Change> latest() {
        return list().stream().filter(Change::isOpenToUndo).findFirst();
    }

    /** A unified diff of what these changes amount to, without secrets. */
    public String diff(List<Change> changes) {
        return patch.of(FileDelta.net(changes.stream()
                .sorted(Comparator.comparing(Change::id))
                .flatMap(change -> change.files().stream())
                .toList()));
    }

    /**
     * Puts the files of a change back. A file that was edited since is never overwritten.
     *
     * @param skipEdited whether to undo the other files then, rather than none
     */
    public Undone undo(int id, boolean skipEdited) {
        Change change = require(id);
        if (change.undone()) {
            throw new RowbotException("Change " + id + " has been undone already.");
        }
        List<FileDelta> back = change.files().stream().map(FileDelta::reversed).toList();
        Map<String, String> left = unrestorable(back);
        List<String> edited = folder.conflicts(
                back.stream().filter(delta -> !left.containsKey(delta.path())).toList());
        if (!edited.isEmpty() && !skipEdited) {
            throw new RowbotException("Nothing was undone, because of later edits to " + Patch.some(edited)
                    + ". Undo the later changes first, or undo only the other files with: rowbot changes undo " + id
                    + " --skip-edited");
        }
        edited.forEach(path -> left.put(path, "it was edited since"));
        List<FileDelta> due =
                back.stream().filter(delta -> !left.containsKey(delta.path())).toList();
        if (due.isEmpty()) {
            Map.Entry<String, String> first = left.entrySet().iterator().next();
            throw new RowbotException("No file of change " + id + " can be put back (" + first.getKey() + ": "
                    + first.getValue() + "). Name another change from: rowbot changes list");
        }
        folder.write(due);
        save(change.asUndone());
        return new Undone(change.asUndone(), due.stream().map(FileDelta::path).toList(), left);
    }

    private Map<String, String> unrestorable(List<FileDelta> back) {
        Set<FileVersion> lost = folder.lost(back.stream().map(FileDelta::after).toList());
        boolean mayBeRenamed = back.stream()
                .anyMatch(
                        delta -> lost.contains(delta.after()) && !delta.before().exists());
        Map<String, String> left = new TreeMap<>();
        for (FileDelta delta : back) {
            if (lost.contains(delta.after())) {
                left.put(delta.path(), "no copy is kept of secret, ignored or very large files");
            } else if (mayBeRenamed && !delta.after().exists()) {
                left.put(delta.path(), "it may be the only copy of a file that cannot be put back");
            }
        }
        return left;
    }

    Change record(ToolContext context, String summary, List<FileDelta> files, boolean certain) {
        int id = Integer.parseInt(shelf.update(
                        key, last -> Optional.of(String.valueOf(Integer.parseInt(last.orElse("0")) + 1)))
                .orElseThrow());
        var change = new Change(id, context.root(), context.mask().mask(summary), time.now(), files, certain, false);
        save(change);
        return change;
    }

    void remove(Change change) {
        records.remove(String.valueOf(change.id()));
    }

    private void save(Change change) {
        records.put(String.valueOf(change.id()), change);
    }
}
