package dev.rowbot.adapters.shell;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.ports.process.Confinement;
import dev.rowbot.ports.process.Launch;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.process.Running;
import dev.rowbot.ports.process.ShellCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Keeps read-only sandboxes open between commands, because making one costs several times as much as a command. */
final class OpenSandboxes {
    private static final int MOST = 4;

    // A sandbox's view of the mounted disks dates from its start.
    private static final long LIFE_NANOS = Duration.ofMinutes(5).toNanos();

    private record Open(List<Object> key, Interpreter interpreter, long since) {}

    private final Deque<Open> idle = new ArrayDeque<>();

    Running run(ShellCommand command, Launch bash, Processes processes) {
        List<Object> key = key(bash.confinement());
        Open open = take(key)
                .orElseGet(() -> new Open(key, Interpreter.forManyCommands(processes, bash), System.nanoTime()));
        return open.interpreter().run(command, clean -> keep(open));
    }

    synchronized void close() {
        idle.forEach(open -> open.interpreter().retire());
        idle.clear();
    }

    private synchronized Optional<Open> take(List<Object> key) {
        for (Iterator<Open> all = idle.iterator(); all.hasNext(); ) {
            Open open = all.next();
            if (open.key().equals(key)) {
                all.remove();
                if (System.nanoTime() - open.since() < LIFE_NANOS
                        && open.interpreter().isAlive()) {
                    return Optional.of(open);
                }
                open.interpreter().retire();
            }
        }
        return Optional.empty();
    }

    private synchronized void keep(Open open) {
        idle.addFirst(open);
        if (idle.size() > MOST) {
            idle.removeLast().interpreter().retire();
        }
    }

    // A mask covers a file, not a name: one that was created or replaced since needs a new sandbox.
    private static List<Object> key(Confinement confinement) {
        List<Object> key = new ArrayList<>(List.of(confinement.offline()));
        for (Confinement.Mount mount : Sandbox.layers(confinement)) {
            key.addAll(List.of(mount.path(), mount.access(), identity(mount.source())));
        }
        return key;
    }

    private static Object identity(Path path) {
        try {
            return requireNonNullElse(
                    Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
        } catch (IOException goneMeanwhile) {
            return path;
        }
    }
}
