package dev.rowbot.ports.code;

import dev.rowbot.domain.code.FileDelta;
import java.nio.file.Path;
import java.util.List;

/** A copy of a work tree that remembers what each file was copied from. It has no secret files, and of ignored ones only dependencies. */
public interface WorkCopy {
    /** The copy of the work tree's top. */
    Path folder();

    boolean exists();

    /** Makes the copy, or brings each file that was not changed in it up to date. */
    void refresh();

    /** Makes a file part of the copy although git ignores it. */
    void include(String path);

    /** What was changed in the copy and is not in the original, by path. */
    List<FileDelta> pending();

    /** Makes these pending changes in the original, as {@link CodeFolder#write} does. */
    void apply(List<FileDelta> deltas);

    /** Takes the original's version of these paths. */
    void discard(List<String> paths);

    void remove();
}
