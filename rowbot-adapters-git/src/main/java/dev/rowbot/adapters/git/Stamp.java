package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.code.FileVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What the file system says of a regular file or a link. While it stays the same, so does the content. */
record Stamp(int mode, long size, long modifiedMillis, long changedNanos) {
    static final Stamp ABSENT = new Stamp(0, 0, 0, 0);

    /** Folders, pipes and the like count as absent. */
    static Stamp of(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> found;
        try {
            found = Files.readAttributes(
                    file,
                    (unix ? "unix:mode,ctime," : "") + "size,lastModifiedTime,isRegularFile,isSymbolicLink",
                    LinkOption.NOFOLLOW_LINKS);
        } catch (IOException absent) {
            return ABSENT;
        }
        boolean link = Objects.equals(found.get("isSymbolicLink"), true);
        if (!link && !Objects.equals(found.get("isRegularFile"), true)) {
            return ABSENT;
        }
        var modified = (FileTime) requireNonNull(found.get("lastModifiedTime"));
        return new Stamp(
                link ? FileVersion.LINK : FileVersion.FILE | ((Integer) found.getOrDefault("mode", 0644) & 0777),
                (Long) requireNonNull(found.get("size")),
                modified.toMillis(),
                ((FileTime) found.getOrDefault("ctime", modified)).to(TimeUnit.NANOSECONDS));
    }

    boolean exists() {
        return mode != 0;
    }
}
