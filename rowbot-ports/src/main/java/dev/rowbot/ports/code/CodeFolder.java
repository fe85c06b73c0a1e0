package dev.rowbot.ports.code;

import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One git work tree. Paths that are strings start at its top. */
public interface CodeFolder {
    /** For how long the content of a version is kept. */
    Duration RETENTION = Duration.ofDays(30);

    /** The commit that is checked out, and how many of its commits no remote has. */
    record Head(String branch, String commit, int unpushed) {}

    Path top();

    /** The name of a file below {@link #top}. */
    default String name(Path file) {
        return top().relativize(file).toString().replace(top().getFileSystem().getSeparator(), "/");
    }

    /**
     * What has changed since this was last asked in this process, with the content of both sides kept. Files that git
     * ignores count only once {@link #keep} has seen them.
     */
    List<FileDelta> changes();

    /** The present version of one file, with its content kept. */
    FileVersion keep(String path);

    /** The content of a version, if it was kept and has at most {@code limit} bytes. */
    Optional<byte[]> content(FileVersion version, int limit);

    /** Those of {@code versions} whose content was not kept. */
    Set<FileVersion> lost(Collection<FileVersion> versions);

    /** The paths that hold neither side of their delta. */
    List<String> conflicts(List<FileDelta> deltas);

    /** Makes all of the changes from kept content, or none. It fails on a conflict, and never writes through a link or into {@code .git}. */
    void write(List<FileDelta> deltas);

    /** The owner's one private copy, which is made by its first refresh. */
    WorkCopy shadow(String owner);

    /** A copy in {@code place} that is a linked worktree with a detached head. It is made by its first refresh. */
    WorkCopy worktree(String owner, Path place);

    Head head();

    /** Variables that keep another program's calls to git from running what this repository's settings name. */
    Map<String, String> safeguards();
}
