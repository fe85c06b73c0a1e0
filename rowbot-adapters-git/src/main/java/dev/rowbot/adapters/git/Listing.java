package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Walks a tree as git would see it. Repositories inside it count as ordinary folders.
 *
 * @param known the files and folders that are listed even if git ignores them
 * @param entering is told of each folder before it is read
 * @param skipping is told of each ignored file and folder
 */
record Listing(Tree tree, Predicate<String> known, Consumer<String> entering, Consumer<String> skipping) {
    Listing(Tree tree, Predicate<String> known) {
        this(tree, known, folder -> {}, path -> {});
    }

    /** Every file and link, with its stamp. */
    Map<String, Stamp> all() {
        return walk(enter(""));
    }

    Map<String, Stamp> below(Collection<String> starts) {
        return walk(starts.stream().filter(tree::reaches).toList());
    }

    static boolean hasAtOrBelow(NavigableSet<String> paths, String path) {
        return paths.contains(path)
                || !paths.subSet(path + '/', pastFolder(path)).isEmpty();
    }

    static List<String> atOrBelow(NavigableSet<String> paths, String path) {
        return Stream.concat(
                        Stream.of(path).filter(paths::contains), paths.subSet(path + '/', pastFolder(path)).stream())
                .toList();
    }

    /** The first name that sorts after everything in {@code folder}. */
    static String pastFolder(String folder) {
        return folder + (char) ('/' + 1);
    }

    // Level by level, so that git is asked once for each and no ignored folder is entered.
    private Map<String, Stamp> walk(List<String> first) {
        Map<String, Stamp> files = new LinkedHashMap<>();
        for (List<String> level = first; !level.isEmpty(); ) {
            Set<String> ignored = tree.repository.ignored(
                    tree.root, level.stream().filter(known.negate()).toList());
            List<String> next = new ArrayList<>();
            for (String path : level) {
                if (ignored.contains(path)) {
                    skipping.accept(path);
                    continue;
                }
                Stamp stamp = Stamp.of(tree.file(path));
                if (stamp.exists()) {
                    files.put(path, stamp);
                } else if (tree.isFolder(path)) {
                    next.addAll(enter(path));
                }
            }
            level = next;
        }
        return files;
    }

    private List<String> enter(String folder) {
        entering.accept(folder);
        return Stream.of(requireNonNullElse(tree.file(folder).toFile().list(), new String[0]))
                .map(name -> folder.isEmpty() ? name : folder + '/' + name)
                .filter(tree::admits)
                .toList();
    }
}
