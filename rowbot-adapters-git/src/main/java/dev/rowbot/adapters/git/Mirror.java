package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNull;

import dev.rowbot.adapters.git.Origins.Origin;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.ports.code.WorkCopy;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Predicate;

/** A copy of a work tree on this disk. Its records lie in a folder of their own, out of the agent's reach. */
final class Mirror implements WorkCopy {
    /** The record that names a worktree's repository and place. */
    static final String WORKTREE = "worktree";

    private final Tree original;
    private final Tree copy;
    private final Path workspace;
    private final Path records;
    private final Origins origins;

    /** The copy is a worktree unless it lies among its records. */
    Mirror(Tree original, Path workspace, Path records, Path place) {
        this.original = original;
        this.copy = original.at(place);
        this.workspace = workspace;
        this.records = records;
        this.origins = new Origins(records.resolve("origins"));
    }

    @Override
    public Path folder() {
        return copy.root;
    }

    @Override
    public boolean exists() {
        return Files.exists(origins.file());
    }

    @Override
    public void refresh() {
        synchronized (original.repository) {
            if (exists()) {
                catchUp();
            } else {
                create();
            }
        }
    }

    private void catchUp() {
        NavigableMap<String, Origin> known = known();
        Index index = Index.of(original.repository);
        Predicate<String> wanted =
                path -> Listing.hasAtOrBelow(known.navigableKeySet(), path) || index.hasAtOrBelow(path);
        Map<String, Stamp> present = new Listing(original, wanted).all();
        // What is gone goes first, as it may be in the way of what is new.
        List.copyOf(known.keySet()).stream()
                .filter(path -> !present.containsKey(path))
                .forEach(path -> follow(path, Stamp.ABSENT, known));
        present.forEach((path, stamp) -> follow(path, stamp, known));
        origins.write(known);
    }

    private void create() {
        try {
            makeRoom();
            origins.write(new FirstCopy(original, copy).make());
        } catch (IOException e) {
            throw Tree.fault("make a copy in " + copy.root, e);
        }
    }

    private void makeRoom() throws IOException {
        Files.createDirectories(records);
        Files.createDirectories(requireNonNull(copy.root.getParent()));
        requireInPlace(copy.root.getParent());
        Tree.delete(copy.root);
        if (copy.root.startsWith(records)) {
            Files.createDirectory(copy.root);
            // For the repository to be mounted on. Copying a folder leaves its content out.
            Files.copy(original.file(".git"), copy.file(".git"));
        } else {
            Files.writeString(records.resolve(WORKTREE), original.root + "\0" + copy.root);
            original.repository.addWorktree(copy.root);
        }
        Files.createDirectories(copy.root.resolve(original.root.relativize(workspace)));
    }

    private void follow(String path, Stamp stamp, Map<String, Origin> known) {
        Origin origin = known.getOrDefault(path, Origin.NONE);
        if (stamp.equals(origin.original())) {
            return;
        }
        Stamp inCopy = copy.stamp(path);
        if (inCopy.equals(origin.copy())
                || copy.holds(path, origin.version())
                || copy.holds(path, original.version(path, stamp))) {
            take(path, known);
        }
    }

    /** Replaces the copy's file with the original's. If something else of the copy's is in the way, that stays. */
    private void take(String path, Map<String, Origin> known) {
        Stamp stamp = original.stamp(path);
        try {
            boolean replaces = copy.stamp(path).exists();
            if (replaces) {
                Files.delete(copy.file(path));
                copy.prune(path, copy.root.resolve(original.root.relativize(workspace)));
            }
            known.put(path, new Origin(FileVersion.ABSENT, stamp, Stamp.ABSENT));
            if (stamp.exists()) {
                copy.makeWay(path, folder -> {});
            }
            if (original.copyTo(copy, path, stamp)) {
                FileVersion version = copy.version(path, Stamp.of(copy.file(path)));
                if (replaces) {
                    touch(copy.file(path), version);
                }
                known.put(path, new Origin(version, stamp, Stamp.of(copy.file(path))));
            }
        } catch (FileAlreadyExistsException inTheWay) {
            known.remove(path);
        } catch (IOException e) {
            throw Tree.fault("copy " + original.file(path), e);
        }
    }

    // An old time would let a build take its earlier output for up to date. An unread file is known by its time.
    private static void touch(Path file, FileVersion version) throws IOException {
        if (!version.isUnread() && !version.isLink()) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        }
    }

    @Override
    public void include(String path) {
        synchronized (original.repository) {
            boolean viaLink = Tree.foldersAbove(path).stream().map(copy::file).anyMatch(Files::isSymbolicLink);
            if (viaLink
                    || !copy.admits(path)
                    || original.repository.ignored(copy.root, List.of(path)).isEmpty()) {
                return;
            }
            NavigableMap<String, Origin> known = known();
            if (known.putIfAbsent(path, Origin.NONE) == null) {
                follow(path, original.stamp(path), known);
                origins.write(known);
            }
        }
    }

    @Override
    public List<FileDelta> pending() {
        synchronized (original.repository) {
            if (!exists()) {
                return List.of();
            }
            NavigableMap<String, Origin> known = known();
            Map<String, Stamp> present =
                    new Listing(copy, path -> Listing.hasAtOrBelow(known.navigableKeySet(), path)).all();
            Set<String> paths = new HashSet<>(present.keySet());
            paths.addAll(known.keySet());
            List<FileDelta> deltas = new ArrayList<>();
            for (String path : paths) {
                Origin origin = known.getOrDefault(path, Origin.NONE);
                Stamp stamp = present.getOrDefault(path, Stamp.ABSENT);
                if (!stamp.equals(origin.copy())) {
                    FileVersion now = copy.keep(path, stamp);
                    if (!original.holds(path, now)) {
                        original.keep(path, original.stamp(path));
                        deltas.add(new FileDelta(path, origin.version(), now));
                    }
                }
            }
            return FileDelta.net(deltas);
        }
    }

    @Override
    public void apply(List<FileDelta> deltas) {
        synchronized (original.repository) {
            new Transaction(original, workspace).run(deltas, (delta, draft) -> {
                if (copy.stamp(delta.path()).exists()) {
                    Tree.copy(copy.file(delta.path()), draft);
                }
                if (!copy.is(draft, Stamp.of(draft), delta.after())) {
                    throw new IOException(delta.path() + " changed again after it was approved");
                }

                touch(draft, delta.after());
            });
            discard(deltas.stream().map(FileDelta::path).toList());
        }
    }

    @Override
    public void discard(List<String> paths) {
        synchronized (original.repository) {
            NavigableMap<String, Origin> known = known();
            paths.stream()
                    .filter(copy::admits)
                    .sorted(Comparator.comparing(path -> original.stamp(path).exists()))
                    .forEach(path -> take(path, known));
            origins.write(known);
        }
    }

    @Override
    public void remove() {
        if (Files.exists(records.resolve(WORKTREE))) {
            requireInPlace(requireNonNull(copy.root.getParent()));
            Tree.delete(copy.root);
            original.repository.dropWorktree(copy.root);
        }
        Tree.delete(records);
    }

    private NavigableMap<String, Origin> known() {
        requireInPlace(copy.root);
        return origins.read();
    }

    // A worktree lies where commands can swap it for a link.
    private static void requireInPlace(Path folder) {
        try {
            if (!folder.toRealPath().equals(folder)) {
                throw new RowbotException(folder + " now leads somewhere else, so it is left alone.");
            }
        } catch (IOException e) {
            throw Tree.fault("open " + folder, e);
        }
    }
}
