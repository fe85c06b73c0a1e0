package dev.rowbot.adapters.jdbc;

import static java.util.Objects.requireNonNull;

import dev.rowbot.ports.file.OwnFolders;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes files and folders that only their owner can open, from their first moment. */
final class PrivateFiles {
    private PrivateFiles() {}

    /** Synchronized, because closing the new file would drop any lock that another thread had taken on it meanwhile. */
    static synchronized void createIfMissing(Path file) throws IOException {
        if (Files.exists(file)) {
            return;
        }
        OwnFolders.create(requireNonNull(file.getParent()));
        try {
            Files.createFile(file, allowing("rw-------", file));
        } catch (FileAlreadyExistsException e) {
            // Another process was first.
        }
    }

    private static FileAttribute<?>[] allowing(String permissions, Path path) {
        return isPosix(path)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
