package dev.rowbot.adapters.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.ports.code.Discretion;
import dev.rowbot.ports.file.OwnFolders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The files of a work tree or of a copy of it. It never looks through a link, nor into {@code .git}. */
final class Tree {
    private static final int LARGEST_READ = 32 << 20;
    // As case-insensitive file systems, and Windows with its short names and streams, would read it.
    private static final Pattern OFF_LIMITS = Pattern.compile("(?is)\\.{0,2}|(?:\\.git|git~1)[. ]*(?::.*)?");

    final Path root;
    final Repository repository;
    final Contents contents;
    private final Discretion discretion;

    Tree(Path root, Repository repository, Contents contents, Discretion discretion) {
        this.root = root;
        this.repository = repository;
        this.contents = contents;
        this.discretion = discretion;
    }

    Tree at(Path copy) {
        return new Tree(copy, repository, contents, discretion);
    }

    Path file(String path) {
        return root.resolve(path);
    }

    boolean isFolder(String path) {
        return Files.isDirectory(file(path), LinkOption.NOFOLLOW_LINKS);
    }

    private boolean isSecret(String path) {
        return discretion.secretFile().test(repository.top.resolve(path));
    }

    /** Whether the path is one that may be looked at and written. */
    boolean admits(String path) {
        for (String name : path.split("/", -1)) {
            if ((name.isEmpty() || ".gG".indexOf(name.charAt(0)) >= 0)
                    && OFF_LIMITS.matcher(name).matches()) {
                return false;
            }
        }
        try {
            return file(path).normalize().startsWith(root)
                    && discretion.closed().stream()
                            .noneMatch(closed -> repository.top.resolve(path).startsWith(closed));
        } catch (InvalidPathException notInThisLocale) {
            return false;
        }
    }

    /** Whether it is admitted, and only real folders lead to it. */
    boolean reaches(String path) {
        return admits(path) && foldersAbove(path).stream().allMatch(this::isFolder);
    }

    /** From the top down. */
    static List<String> foldersAbove(String path) {
        List<String> folders = new ArrayList<>();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            folders.add(path.substring(0, slash));
        }
        return folders;
    }

    Stamp stamp(String path) {
        return reaches(path) ? Stamp.of(file(path)) : Stamp.ABSENT;
    }

    FileVersion version(String path, Stamp stamp) {
        return read(path, stamp, (id, content) -> {});
    }

    /** Also stores the content, unless it holds a secret. */
    FileVersion keep(String path, Stamp stamp) {
        return read(path, stamp, (id, content) -> {
            if (!contents.renew(id) && !discretion.secretText().test(new String(content, UTF_8))) {
                contents.store(id, content);
            }
        });
    }

    static FileVersion unread(Stamp stamp) {
        return stamp.exists()
                ? FileVersion.unread(stamp.size(), stamp.modifiedMillis(), stamp.mode())
                : FileVersion.ABSENT;
    }

    private FileVersion read(String path, Stamp stamp, BiConsumer<String, byte[]> reader) {
        if (!stamp.exists() || stamp.size() > LARGEST_READ || isSecret(path)) {
            return unread(stamp);
        }
        byte[] content;
        try (InputStream in = open(file(path), stamp)) {
            content = in.readNBytes(LARGEST_READ);
        } catch (IOException unreadable) {
            return unread(stamp);
        }
        String id = contents.id(content.length, new ByteArrayInputStream(content));
        reader.accept(id, content);
        return new FileVersion(id, stamp.mode());
    }

    boolean holds(String path, FileVersion version) {
        return is(file(path), stamp(path), version);
    }

    boolean is(Path file, Stamp stamp, FileVersion version) {
        if (!stamp.exists() || version.isUnread() || stamp.mode() != version.mode()) {
            return unread(stamp).equals(version);
        }
        try (InputStream in = open(file, stamp)) {
            return contents.id(stamp.size(), in).equals(version.id());
        } catch (IOException | UncheckedIOException unreadable) {
            return false;
        }
    }

    private static InputStream open(Path file, Stamp stamp) throws IOException {
        return stamp.mode() == FileVersion.LINK
                ? new ByteArrayInputStream(
                        Files.readSymbolicLink(file).toString().getBytes(UTF_8))
                : Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS);
    }

    /** Makes the folders above {@code path}, telling {@code made} of each. It fails where a file or a link is in the way. */
    void makeWay(String path, Consumer<Path> made) throws IOException {
        for (String folder : foldersAbove(path)) {
            if (!isFolder(folder)) {
                made.accept(Files.createDirectory(file(folder)));
            }
        }
    }

    /** Removes the folders above a deleted file that are now empty, as git does, except {@code spared}. */
    void prune(String path, Path spared) {
        Path folder = file(path).getParent();
        while (folder != null
                && !folder.equals(root)
                && !folder.equals(spared)
                && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && folder.toFile().delete()) {
            folder = folder.getParent();
        }
    }

    /** Copies a file into a folder that {@code other} has already, unless it is gone, secret or unreadable. Says whether it did. */
    boolean copyTo(Tree other, String path, Stamp stamp) throws IOException {
        if (!stamp.exists() || isSecret(path)) {
            return false;
        }
        try {
            copy(file(path), other.file(path));
            return true;
        } catch (AccessDeniedException | NoSuchFileException closedOrGone) {
            return false;
        }
    }

    static void copy(Path from, Path to) throws IOException {
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    }

    static void delete(Path path) {
        try {
            OwnFolders.delete(path);
        } catch (IOException e) {
            throw fault("delete " + path, e);
        }
    }

    static RowbotException fault(String attempt, IOException cause) {
        return new RowbotException(
                "Could not " + attempt + " (" + cause + "). Check its permissions and the free space.", cause);
    }
}
