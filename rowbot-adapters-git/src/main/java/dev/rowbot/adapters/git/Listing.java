package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Walks a tree as git would see it. Repositories inside it count as ordinary folders. */
final class Listing {
    private final Tree tree;
    private final NavigableSet<String> known;
    private Predicate<String> settled = path -> false;
    private Consumer<String> entering = folder -> {};
    private Consumer<String> skipping = path -> {};

    /** {@code known} paths are listed even if git ignores them. */
    Listing(Tree tree, NavigableSet<String> known) {
        this.tree = tree;
        this.known = known;
    }

    /** Leaves out files that need no look. */
    Listing except(Predicate<String> settled) {
        this.settled = settled;
        return this;
    }

    /** Who is told of each folder before it is read. */
    Listing entering(Consumer<String> entering) {
        this.entering = entering;
        return this;
    }

    /** Who is told of each ignored file and folder. */
    Listing skipping(Consumer<String> skipping) {
        this.skipping = skipping;
        return this;
    }

    Set<String> all() {
        return walk(enter(""));
    }

    /** Whatever lies at or below {@code starts} and is not a folder. */
    Set<String> below(Collection<String> starts) {
        return walk(starts.stream().filter(tree::reaches).toList());
    }

    /** Those of {@code paths} that lie in {@code folder}, at any depth. */
    static NavigableSet<String> inside(NavigableSet<String> paths, String folder) {
        return paths.subSet(folder + '/', true, folder + (char) ('/' + 1), false);
    }

    // Level by level, so that git is asked once for each and no ignored folder is entered.
    private Set<String> walk(List<String> first) {
        Set<String> files = new HashSet<>();
        for (List<String> level = first; !level.isEmpty(); ) {
            Set<String> ignored = tree.repository.ignored(
                    tree.root,
                    level.stream()
                            .filter(path ->
                                    !known.contains(path) && inside(known, path).isEmpty())
                            .toList());
            List<String> next = new ArrayList<>();
            for (String path : level) {
                if (ignored.contains(path)) {
                    skipping.accept(path);
                } else if (tree.isFolder(path)) {
                    next.addAll(enter(path));
                } else {
                    files.add(path);
                }
            }
            level = next;
        }
        return files;
    }

    private List<String> enter(String folder) {
        entering.accept(folder);
        List<String> entries = new ArrayList<>();
        for (String name : requireNonNullElse(tree.file(folder).toFile().list(), new String[0])) {
            String path = folder.isEmpty() ? name : folder + '/' + name;
            if (!settled.test(path) && tree.admits(path)) {
                entries.add(path);
            }
        }
        return entries;
    }
}
