package dev.rowbot.features.code;

import dev.rowbot.domain.code.FileDelta;
import java.time.Instant;
import java.util.List;

/**
 * What one step did to the files of a code folder.
 *
 * @param id counts up in each code folder
 * @param certain false if a background command was running, so that the user may have made some of it
 */
public record Change(
        int id,
        String conversation,
        String summary,
        Instant at,
        List<FileDelta> files,
        boolean certain,
        boolean undone) {
    public Change {
        files = List.copyOf(files);
    }

    /** Whether an undo that names no change may take this one. */
    public boolean isOpenToUndo() {
        return certain && !undone;
    }

    Change asUndone() {
        return new Change(id, conversation, summary, at, files, certain, true);
    }
}
