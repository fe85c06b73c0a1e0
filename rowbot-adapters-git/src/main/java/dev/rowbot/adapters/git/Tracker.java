package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The latest snapshot of a work tree, in memory. Committed files are in it by git's word, and others by a stored copy. */
final class Tracker implements AutoCloseable {
    private static final long MOST_BYTES_A_LOOK = 512L << 20;

    private record Seen(FileVersion version, Stamp stamp) {}

    private final Path marks;
    /** Every file that was looked at. Any other is as the index has it. */
    private final NavigableMap<String, Seen> files = new TreeMap<>();

    private final Set<String> ignored = new HashSet<>();
    private @Nullable Index index;
    private @Nullable Watch watch;
    private long allowance;

    Tracker(Path marks) {
        this.marks = marks;
    }

    synchronized List<FileDelta> changes(Tree tree) {
        allowance = MOST_BYTES_A_LOOK;
        Set<String> ignoredBefore = new HashSet<>(ignored);
        Optional<Set<String>> touched = watch == null ? Optional.empty() : watch.touched();
        List<FileDelta> deltas;
        try {
            deltas = index != null
                            && touched.isPresent()
                            && touched.get().stream().noneMatch(path -> path.endsWith(".gitignore"))
                    ? lookAt(tree, index, touched.get())
                    : lookAtAll(tree);
        } catch (RuntimeException e) {
            // What was heard is gone, so the next look must be a full one.
            close();
            throw e;
        }
        deltas.forEach(delta -> renew(tree, delta.before()));
        // A file that has only stopped being ignored is not new, and undo must not delete it.
        deltas.removeIf(delta -> !delta.before().exists() && isAtOrBelow(delta.path(), ignoredBefore));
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
        files.put(path, new Seen(version, stamp));
        ignored.remove(path);
        Tree.foldersAbove(path).stream().takeWhile(tree::isFolder).forEach(this::watch);
        return version;
    }

    private List<FileDelta> lookAt(Tree tree, Index known, Set<String> touched) {
        ignored.removeIf(path -> isAtOrBelow(path, touched));
        Set<String> paths = present(tree, known, touched);
        for (String path : touched) {
            paths.addAll(Listing.atOrBelow(files.navigableKeySet(), path));
            paths.addAll(known.atOrBelow(path));
        }
        // Two writes within one tick of the clock leave the same stamp.
        return look(tree, known, paths, touched);
    }

    private List<FileDelta> lookAtAll(Tree tree) {
        ignored.clear();
        tree.contents.sweep();
        if (watch == null || !watch.isIntact()) {
            close();
            watch = Watch.start(tree.root, marks);
        }
        Survey survey = Survey.of(tree, this::watch);
        Index before = index;
        Set<String> paths = present(tree, survey.index(), survey.unsure());
        survey.unsure().stream()
                .filter(path -> survey.index().version(path).exists())
                .forEach(paths::add);
        paths.addAll(files.keySet());
        paths.addAll(before == null ? List.of() : survey.index().differences(before));
        List<FileDelta> deltas = look(tree, requireNonNullElse(before, survey.index()), paths, Set.of());
        index = survey.index();
        return before == null ? new ArrayList<>() : deltas;
    }

    private Set<String> present(Tree tree, Index known, Set<String> starts) {
        Predicate<String> followed =
                path -> known.hasAtOrBelow(path) || Listing.hasAtOrBelow(files.navigableKeySet(), path);
        return new HashSet<>(new Listing(tree, followed, this::watch, ignored::add)
                .below(starts)
                .keySet());
    }

    private List<FileDelta> look(Tree tree, Index known, Set<String> paths, Set<String> whateverTheirStamp) {
        List<FileDelta> deltas = new ArrayList<>();
        for (String path : paths) {
            Seen seen = files.get(path);
            Stamp stamp = tree.stamp(path);
            if (!tree.admits(path)
                    || (seen != null && stamp.equals(seen.stamp) && !whateverTheirStamp.contains(path))) {
                continue;
            }
            allowance -= Math.min(stamp.size(), MOST_BYTES_A_LOOK / 16);
            FileVersion now = allowance < 0 ? Tree.unread(stamp) : tree.keep(path, stamp);
            files.put(path, new Seen(now, stamp));
            deltas.add(
                    new FileDelta(path, seen == null ? known.version(path).withPermissionsOf(now) : seen.version, now));
        }
        return deltas;
    }

    private void watch(String folder) {
        if (watch != null) {
            watch.add(folder);
        }
    }

    private static boolean isAtOrBelow(String path, Set<String> places) {
        return places.contains(path) || Tree.foldersAbove(path).stream().anyMatch(places::contains);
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
