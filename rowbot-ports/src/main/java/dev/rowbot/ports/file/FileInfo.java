package dev.rowbot.ports.file;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;

/** One entry of a folder. */
public record FileInfo(Path path, Kind kind, long size, Instant modified) {
    /** What an entry is, without following a link. */
    public enum Kind {
        FILE,
        FOLDER,
        LINK,
        /** A pipe, a socket or a device. */
        SPECIAL
    }

    public boolean isFile() {
        return kind == Kind.FILE;
    }

    public boolean isFolder() {
        return kind == Kind.FOLDER;
    }

    public String name() {
        return requireNonNullElse(path.getFileName(), path).toString();
    }
}
