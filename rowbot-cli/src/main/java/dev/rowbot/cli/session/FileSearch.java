package dev.rowbot.cli.session;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds files anywhere in the workspace by a part of their name. */
final class FileSearch {
    private static final int MOST_VISITED = 20_000;
    private static final Pattern SKIPPED = Pattern.compile("\\..*|node_modules|target|build|dist|venv|__pycache__");

    private FileSearch() {}

    /** Relative paths, the shallowest first. A very large tree is searched only in part. */
    static List<String> named(String part, Path workspace) {
        List<String> found = new ArrayList<>();
        Deque<Path> folders = new ArrayDeque<>(List.of(workspace));
        int visited = 0;
        while (!folders.isEmpty() && visited < MOST_VISITED) {
            Path folder = folders.remove();
            for (String name : requireNonNullElse(folder.toFile().list(), new String[0])) {
                visited++;
                if (SKIPPED.matcher(name).matches()) {
                    continue;
                }
                Path entry = folder.resolve(name);
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    folders.add(entry);
                } else if (name.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT))) {
                    found.add(workspace.relativize(entry).toString());
                }
            }
        }
        return found;
    }
}
