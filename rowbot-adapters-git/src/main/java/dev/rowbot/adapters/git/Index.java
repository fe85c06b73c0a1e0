package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.code.FileVersion;
import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What git's index knows, so that files need not be read to be snapshotted. */
record Index(List<String> tracked, Map<String, FileVersion> committed) {
    private static final String CONVERTED = ":(exclude,attr:!text !eol !crlf !filter !ident !working-tree-encoding)";
    private static final int SUBMODULE = 0160000;

    /** {@code committed} gets the files that hold, byte for byte, what the last commit has. */
    static Index of(Repository repository) {
        List<String> status = List.of(
                "status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=all");
        var changed =
                aside(() -> repository.run(repository.launch(repository.top, repository.withoutFilters(), status)));
        var converted = aside(() -> convertible(repository));
        List<String> entries = Repository.records(repository.run(repository.git("ls-files", "-z", "--stage", "-v")));
        List<String> tracked = new ArrayList<>();
        Map<String, FileVersion> committed = new LinkedHashMap<>(entries.size() * 2);
        for (String entry : entries) {
            // H 100644 <hash> 0\t<path>. Under any other letter, git does not look at the file.
            int tab = entry.indexOf('\t');
            String path = entry.substring(tab + 1);
            int mode = Integer.parseInt(entry, 2, 8, 8);
            tracked.add(path);
            if (entry.charAt(0) == 'H' && mode != SUBMODULE) {
                committed.put(path, new FileVersion(entry.substring(9, tab - 2), mode));
            }
        }
        Repository.records(result(changed)).forEach(entry -> committed.remove(entry.substring(3)));
        dropConverted(
                repository,
                committed,
                result(converted).stream().filter(committed::containsKey).toList());
        return new Index(tracked, committed);
    }

    private static List<String> convertible(Repository repository) {
        boolean all = repository
                .run(repository.git("config", "core.autocrlf"), "", 1)
                .strip()
                .matches("(?i)true|input|yes|on|1");
        return Repository.records(repository.run(repository.git("ls-files", "-z", "--", all ? "." : CONVERTED)));
    }

    // Line end conversion and filters such as LFS make git store other bytes than the file has.
    private static void dropConverted(Repository repository, Map<String, FileVersion> committed, List<String> paths) {
        if (paths.isEmpty()) {
            return;
        }
        String ids = paths.stream()
                .map(path -> requireNonNull(committed.get(path)).id() + "\n")
                .collect(Collectors.joining());
        Iterator<String> sizes = repository
                .run(repository.git("cat-file", "--buffer", "--batch-check=%(objectsize)"), ids, 0)
                .lines()
                .iterator();
        for (String path : paths) {
            if (!sizes.next().equals(Long.toString(new File(repository.top.toFile(), path).length()))) {
                committed.remove(path);
            }
        }
    }

    private static <T> CompletableFuture<T> aside(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task, "rowbot-git").start());
    }

    private static <T> T result(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }
}
