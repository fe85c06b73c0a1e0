package dev.rowbot.adapters.git;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.list.Lists;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.code.Discretion;
import dev.rowbot.ports.code.Git;
import dev.rowbot.ports.file.OwnFolders;
import dev.rowbot.ports.process.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work trees of this computer, through its git. */
public final class LocalGit implements Git {
    private static final int MOST_WATCHED = 8;

    private record Open(Repository repository, Tracker tracker) {}

    private final Processes processes;
    private final Path given;
    private @Nullable Path home;
    private final Map<Path, Open> open = new LinkedHashMap<>(16, 0.75f, true);

    /** Keeps snapshots and copies in {@code folder}, which it makes for its owner only, and which the agent must not reach. */
    public LocalGit(Processes processes, Path folder) {
        this.processes = processes;
        this.given = folder;
    }

    @Override
    public Optional<CodeFolder> open(Path folder, Discretion discretion) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(above -> Files.isRegularFile(above.resolve(".git")) || Files.exists(above.resolve(".git/HEAD")))
                .findFirst()
                .map(top -> {
                    Open found = opened(top);
                    var careful = new Discretion(
                            Lists.plus(discretion.closed(), home()).stream()
                                    .filter(closed -> closed.startsWith(top))
                                    .toList(),
                            discretion.secretFile(),
                            discretion.secretText());
                    var tree = new Tree(
                            top, found.repository, new Contents(home().resolve("contents"), found.repository), careful);
                    return new LocalFolder(tree, folder, found.tracker, home().resolve("copies"));
                });
    }

    private synchronized Open opened(Path top) {
        if (!open.containsKey(top) && open.size() == MOST_WATCHED) {
            requireNonNull(open.remove(open.keySet().iterator().next())).tracker.close();
        }
        return open.computeIfAbsent(
                top, key -> new Open(new Repository(top, processes), new Tracker(home().resolve("marks"))));
    }

    private synchronized Path home() {
        if (home == null) {
            try {
                home = OwnFolders.create(given).toRealPath();
            } catch (IOException e) {
                throw Tree.fault("create " + given, e);
            }
        }
        return home;
    }

    @Override
    public void forget(String owner) {
        Path owned = given.resolve("copies").resolve(owner);
        for (File records : requireNonNullElse(owned.toFile().listFiles(), new File[0])) {
            Path worktree = records.toPath().resolve(Mirror.WORKTREE);
            if (Files.exists(worktree)) {
                dropWorktree(worktree);
            }
        }
        Tree.delete(owned);
    }

    private void dropWorktree(Path record) {
        try {
            List<Path> topAndPlace = Repository.split(Files.readString(record)).stream()
                    .map(Path::of)
                    .toList();
            if (Files.isDirectory(topAndPlace.get(0))) {
                new Repository(topAndPlace.get(0), processes).dropWorktree(topAndPlace.get(1));
            }
        } catch (IOException e) {
            throw Tree.fault("read " + record, e);
        }
    }

    @Override
    public synchronized void close() {
        open.values().forEach(found -> found.tracker.close());
        open.clear();
    }
}
