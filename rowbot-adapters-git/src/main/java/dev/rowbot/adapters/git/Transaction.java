package dev.rowbot.adapters.git;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes several files of a tree, or none. New content is prepared first, and old content is moved aside until all is done. */
final class Transaction {
    /** Creates the new side of a delta at {@code draft}. */
    @FunctionalInterface
    interface Source {
        void write(FileDelta delta, Path draft) throws IOException;
    }

    private interface Step {
        void run() throws IOException;
    }

    private final Tree tree;
    private final Path workspace;
    private final Deque<Step> wayBack = new ArrayDeque<>();

    Transaction(Tree tree, Path workspace) {
        this.tree = tree;
        this.workspace = workspace;
    }

    static List<String> conflicts(Tree tree, List<FileDelta> deltas) {
        return deltas.stream()
                .filter(delta -> !tree.holds(delta.path(), delta.before()) && !tree.holds(delta.path(), delta.after()))
                .map(FileDelta::path)
                .toList();
    }

    static Source fromKept(Contents.Reader reader) {
        return (delta, draft) -> {
            FileVersion version = delta.after();
            try (OutputStream out = Files.newOutputStream(draft)) {
                if (!reader.copy(version, out, Long.MAX_VALUE)) {
                    throw new IOException("no copy of " + delta.path() + " was kept");
                }
            }
            if (version.isLink()) {
                Path target = Path.of(Files.readString(draft));
                Files.delete(draft);
                Files.createSymbolicLink(draft, target);
            } else if (draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(
                        draft,
                        Stream.of(PosixFilePermission.values())
                                .filter(permission -> (version.mode() & permissionBit(permission)) != 0)
                                .collect(Collectors.toSet()));
            }
        };
    }

    private static int permissionBit(PosixFilePermission permission) {
        return 0400 >> List.of(PosixFilePermission.values()).indexOf(permission);
    }

    void run(List<FileDelta> deltas, Source source) {
        List<FileDelta> due = deltas.stream()
                .filter(delta -> !tree.admits(delta.path()) || !tree.holds(delta.path(), delta.after()))
                .toList();
        Path stage;
        try {
            stage = Files.createTempDirectory(tree.root, ".rowbot-");
        } catch (IOException e) {
            throw Tree.fault("write to " + tree.root, e);
        }
        try {
            prepare(due, source, stage);
            swap(due, stage);
        } catch (IOException | RowbotException e) {
            goBack(stage, e);
            Tree.delete(stage);
            throw new RowbotException("Nothing was changed: " + explain(e) + ".", e);
        }
        Tree.delete(stage);
        due.forEach(delta -> tree.prune(delta.path(), workspace));
    }

    private void prepare(List<FileDelta> due, Source source, Path stage) throws IOException {
        for (int at = 0; at < due.size(); at++) {
            FileDelta delta = due.get(at);
            if (!tree.admits(delta.path())) {
                throw new IOException(delta.path() + " is not part of the work tree");
            }
            if (delta.after().exists()) {
                source.write(delta, stage.resolve("new" + at));
            }
        }
    }

    private void swap(List<FileDelta> due, Path stage) throws IOException {
        for (int at = 0; at < due.size(); at++) {
            FileDelta delta = due.get(at);
            if (!tree.holds(delta.path(), delta.before())) {
                throw new IOException(delta.path() + " was edited meanwhile");
            }
            if (delta.before().exists()) {
                move(tree.file(delta.path()), stage.resolve("old" + at));
            }
        }
        for (int at = 0; at < due.size(); at++) {
            String path = due.get(at).path();
            if (due.get(at).after().exists()) {
                tree.makeWay(path, folder -> wayBack.push(() -> Files.delete(folder)));
                if (tree.isFolder(path)) {
                    moveEmptyFolder(tree.file(path), stage.resolve("folder" + at));
                }
                move(stage.resolve("new" + at), tree.file(path));
            }
        }
    }

    private void moveEmptyFolder(Path folder, Path aside) throws IOException {
        try (Stream<Path> inside = Files.walk(folder)) {
            if (inside.allMatch(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))) {
                move(folder, aside);
            }
        }
    }

    private void move(Path from, Path to) throws IOException {
        Files.move(from, to);
        wayBack.push(() -> Files.move(to, from));
    }

    private void goBack(Path stage, Exception cause) {
        try {
            while (!wayBack.isEmpty()) {
                wayBack.pop().run();
            }
        } catch (IOException e) {
            throw new RowbotException(
                    "The change stopped halfway (" + explain(cause) + ") and could not be taken back (" + e
                            + "). The files that it replaced are in " + stage + ".",
                    e);
        }
    }

    private static String explain(Exception fault) {
        if (fault instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " is in the way";
        }
        return fault instanceof AccessDeniedException denied
                ? "no permission for " + denied.getFile()
                : String.valueOf(fault.getMessage());
    }
}
