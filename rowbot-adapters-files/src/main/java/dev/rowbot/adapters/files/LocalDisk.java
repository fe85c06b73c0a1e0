package dev.rowbot.adapters.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.file.Disk;
import dev.rowbot.ports.file.Draft;
import dev.rowbot.ports.file.FileInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** This computer's file system. */
public final class LocalDisk implements Disk {
    @Override
    public Optional<FileInfo> info(Path path) {
        try {
            var found = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return Optional.of(new FileInfo(
                    path, kindOf(found), found.size(), found.lastModifiedTime().toInstant()));
        } catch (IOException absentOrHidden) {
            return Optional.empty();
        }
    }

    @Override
    public List<FileInfo> list(Path folder) {
        List<FileInfo> entries = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
            paths.forEach(path -> info(path).ifPresent(entries::add));
        } catch (IOException e) {
            throw fault("list", folder, e);
        } catch (DirectoryIteratorException e) {
            throw fault("list", folder, requireNonNull(e.getCause()));
        }
        entries.sort(Comparator.comparing(FileInfo::path));
        return entries;
    }

    @Override
    public InputStream open(Path file) {
        try {
            requireRegular(file);
            return Files.newInputStream(file, NOFOLLOW_LINKS);
        } catch (IOException e) {
            throw fault("read", file, e);
        }
    }

    @Override
    public void write(Path file, byte[] content) {
        try (var draft = new Draft(file)) {
            startDraft(file, draft.path());
            Files.write(draft.path(), content, WRITE, TRUNCATE_EXISTING, NOFOLLOW_LINKS);
            draft.syncAndPublish();
        } catch (IOException e) {
            throw fault("write", file, e);
        }
    }

    /** Returns {@code path} with every link followed. */
    public Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw fault("read", path, e);
        }
    }

    /** What lies in {@code folder} and is not hidden; nothing if there is no such folder or it is closed. */
    Stream<Path> visibleIn(Path folder) {
        return Files.isDirectory(folder) && Files.isReadable(folder)
                ? list(folder).stream()
                        .filter(entry -> !entry.name().startsWith("."))
                        .map(FileInfo::path)
                : Stream.empty();
    }

    private static void startDraft(Path file, Path draft) throws IOException {
        if (!Files.exists(file, NOFOLLOW_LINKS)) {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.createFile(draft);
            return;
        }
        requireRegular(file);
        // Renaming would get past the protection that the file's owner gave it.
        if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        // A copy carries the mode, the owner and the extended attributes over.
        Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
    }

    private static void requireRegular(Path file) throws IOException {
        if (!Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .isRegularFile()) {
            throw new FileSystemException(file.toString(), null, "it is not a regular file");
        }
    }

    private static FileInfo.Kind kindOf(BasicFileAttributes found) {
        if (found.isSymbolicLink()) {
            return FileInfo.Kind.LINK;
        }
        // A Windows junction is a directory too, but leads elsewhere.
        if (found.isOther()) {
            return FileInfo.Kind.SPECIAL;
        }
        return found.isDirectory() ? FileInfo.Kind.FOLDER : FileInfo.Kind.FILE;
    }

    static RowbotException fault(String verb, Path path, IOException cause) {
        return new RowbotException("Cannot " + verb + " " + path + ": " + reason(cause) + ".", cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "it does not exist";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof NotDirectoryException || cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + " is not a folder";
        }
        String reason = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        return requireNonNullElse(reason, "it was interrupted");
    }
}
