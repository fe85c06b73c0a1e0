package dev.rowbot.adapters.shell;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.ports.process.Launch;
import dev.rowbot.ports.process.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks the operating system which processes listen on a TCP port. */
final class Listeners {
    private static final String LISTEN = "0A";

    private final Processes processes;

    Listeners(Processes processes) {
        this.processes = processes;
    }

    /** Whether something listens on {@code port}, and nothing but {@code members} does. */
    boolean include(List<ProcessHandle> members, int port) {
        if (!Files.isDirectory(Path.of("/proc/net"))) {
            return byLsof(members, port);
        }
        Set<String> sockets = new HashSet<>(listening("tcp", port));
        sockets.addAll(listening("tcp6", port));
        Set<String> held =
                members.stream().flatMap(member -> openFiles(member).stream()).collect(Collectors.toSet());
        return !sockets.isEmpty() && held.containsAll(sockets);
    }

    private static List<String> listening(String table, int port) {
        String ending = String.format(Locale.ROOT, ":%04X", port);
        try (Stream<String> lines = Files.lines(Path.of("/proc/net", table))) {
            return lines.map(line -> line.strip().split(" +", -1))
                    .filter(row -> row[1].endsWith(ending) && row[3].equals(LISTEN))
                    .map(row -> "socket:[" + row[9] + "]")
                    .toList();
        } catch (IOException noSuchProtocol) {
            return List.of();
        }
    }

    private static List<String> openFiles(ProcessHandle process) {
        List<String> files = new ArrayList<>();
        for (File link : requireNonNullElse(new File("/proc/" + process.pid() + "/fd").listFiles(), new File[0])) {
            try {
                files.add(Files.readSymbolicLink(link.toPath()).toString());
            } catch (IOException closedMeanwhile) {
                // Then it is not listening.
            }
        }
        return files;
    }

    private boolean byLsof(List<ProcessHandle> members, int port) {
        if (processes.find("lsof").isEmpty()) {
            return false;
        }
        Launch lsof = processes.launch(Path.of("/"), List.of("lsof", "-t", "-nP", "-iTCP:" + port, "-sTCP:LISTEN"));
        List<String> listeners =
                processes.run(lsof, Duration.ofSeconds(10)).output().lines().toList();
        Set<String> pids =
                members.stream().map(member -> Long.toString(member.pid())).collect(Collectors.toSet());
        return !listeners.isEmpty() && pids.containsAll(listeners);
    }
}
