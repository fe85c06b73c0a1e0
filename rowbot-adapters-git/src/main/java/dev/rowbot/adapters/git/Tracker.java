package dev.rowbot.adapters.git;

import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The latest snapshot of a work tree, in memory. Committed files are in it by git's word, and others by a stored copy. */
final class Tracker implements AutoCloseable {
    private static final long MOST_BYTES_A_LOOK = 512L << 20;

    /** Without a stamp, the version is from git's index, which knows only whether a file is executable. */
    private record Seen(FileVersion version, @Nullable Stamp stamp) {
        static final Seen NOTHING = new Seen(FileVersion.ABSENT, Stamp.ABSENT);
    }

    private final Path marks;
    private final NavigableMap<String, Seen> files = new TreeMap<>();
    private final Set<String> ignored = new HashSet<>();
    private @Nullable Watch watch;
    private boolean started;
    private long allowance;

    Tracker(Path marks) {
        this.marks = marks;
    }

    synchronized List<FileDelta> changes(Tree tree) {
        allowance = MOST_BYTES_A_LOOK;
        List<FileDelta> deltas = new ArrayList<>();
        Set<String> ignoredBefore = new HashSet<>(ignored);
        Optional<Set<String>> touched = watch == null ? Optional.empty() : watch.touched();
        try {
            if (touched.isPresent() && touched.get().stream().noneMatch(path -> path.endsWith(".gitignore"))) {
                lookAt(tree, touched.get(), deltas);
            } else {
                lookAtAll(tree, deltas);
            }
        } catch (RuntimeException e) {
            // What was heard is gone, so the next look must be a full one.
            close();
            throw e;
        }
        started = true;
        deltas.forEach(delta -> renew(tree, delta.before()));
        // A file that has only stopped being ignored is not new, and undo must not delete it.
        deltas.removeIf(delta -> !delta.before().exists()
                && (ignoredBefore.contains(delta.path())
                        || Tree.foldersAbove(delta.path()).stream().anyMatch(ignoredBefore::contains)));
        return withMovedAway(FileDelta.net(deltas), ignoredBefore, tree);
    }

    /** Nor is one that an ignored file may have been renamed to. Naming what vanished lets undo tell. */
    private List<FileDelta> withMovedAway(List<FileDelta> deltas, Set<String> ignoredBefore, Tree tree) {
        boolean adds = deltas.stream().anyMatch(delta -> !delta.before().exists());
        List<FileDelta> all = new ArrayList<>(deltas);
        for (String path : ignoredBefore) {
            if (adds
                    && !ignored.contains(path)
                    && !files.containsKey(path)
                    && !Files.exists(tree.file(path), LinkOption.NOFOLLOW_LINKS)) {
                all.add(new FileDelta(path, FileVersion.unread(0, 0, FileVersion.FILE), FileVersion.ABSENT));
            }
        }
        return all;
    }

    synchronized FileVersion keep(Tree tree, String path) {
        Stamp stamp = tree.stamp(path);
        FileVersion version = tree.keep(path, stamp);
        if (started) {
            files.put(path, new Seen(version, stamp));
            ignored.remove(path);
            if (watch != null) {
                Tree.foldersAbove(path).stream().takeWhile(tree::isFolder).forEach(watch::add);
            }
        }
        return version;
    }

    private void lookAt(Tree tree, Set<String> touched, List<FileDelta> deltas) {
        ignored.removeIf(path ->
                touched.contains(path) || Tree.foldersAbove(path).stream().anyMatch(touched::contains));
        Set<String> paths = listing(tree).below(touched);
        for (String path : touched) {
            paths.addAll(Listing.inside(files.navigableKeySet(), path));
            if (files.containsKey(path)) {
                paths.add(path);
            }
        }
        // Two writes within one tick of the clock leave the same stamp.
        paths.forEach(path -> look(tree, path, touched.contains(path), deltas));
    }

    private void lookAtAll(Tree tree, List<FileDelta> deltas) {
        close();
        ignored.clear();
        tree.contents.sweep();
        watch = Watch.start(tree.root, marks);
        Index index = Index.of(tree.repository);
        Map<String, FileVersion> committed = index.committed();
        if (started) {
            committed
                    .entrySet()
                    .removeIf(entry -> !entry.getValue()
                            .equals(files.getOrDefault(entry.getKey(), Seen.NOTHING)
                                    .version()));
        } else {
            committed.forEach((path, version) -> files.put(path, new Seen(version, null)));
        }
        index.tracked().stream()
                .filter(path -> !committed.containsKey(path))
                .forEach(path -> files.putIfAbsent(path, Seen.NOTHING));
        Set<String> paths = listing(tree).except(committed::containsKey).all();
        files.keySet().stream().filter(path -> !committed.containsKey(path)).forEach(paths::add);
        paths.forEach(path -> look(tree, path, false, deltas));
        if (!started) {
            deltas.clear();
        }
    }

    private Listing listing(Tree tree) {
        return new Listing(tree, files.navigableKeySet())
                .skipping(ignored::add)
                .entering(watch == null ? folder -> {} : watch::add);
    }

    private void look(Tree tree, String path, boolean anyway, List<FileDelta> deltas) {
        Seen before = files.getOrDefault(path, Seen.NOTHING);
        Stamp stamp = tree.stamp(path);
        if (stamp.equals(before.stamp()) && !(anyway && stamp.exists())) {
            return;
        }
        allowance -= Math.min(stamp.size(), MOST_BYTES_A_LOOK / 16);
        FileVersion now = allowance < 0 ? Tree.unread(stamp) : tree.keep(path, stamp);
        files.put(path, new Seen(now, stamp));
        FileVersion old = before.version();
        boolean samePermissions = before.stamp() == null && old.gitMode() == now.gitMode();
        deltas.add(new FileDelta(path, samePermissions ? new FileVersion(old.id(), now.mode()) : old, now));
    }

    private static void renew(Tree tree, FileVersion version) {
        if (version.exists() && !version.isUnread()) {
            tree.contents.renew(version.id());
        }
    }

    /** Stops watching. The snapshot stays usable. */
    @Override
    public synchronized void close() {
        if (watch != null) {
            watch.close();
            watch = null;
        }
    }
}
