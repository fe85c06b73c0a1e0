package dev.rowbot.adapters.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** A process and everything that it started: its descendants and, on Linux, the orphans left in its session. */
final class ProcessTree {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final int STATE = 0;
    private static final int SESSION = 3;

    private final ProcessHandle root;
    private final Set<ProcessHandle> seen = new LinkedHashSet<>();

    ProcessTree(ProcessHandle root) {
        this.root = root;
        seen.add(root);
    }

    /** The live members. Those seen before stay members when their parents die. */
    List<ProcessHandle> members() {
        String session = Long.toString(root.pid());
        ProcessHandle.allProcesses()
                .filter(process -> stat(process, SESSION).equals(session))
                .forEach(seen::add);
        Set<ProcessHandle> below = new HashSet<>();
        for (ProcessHandle member : List.copyOf(seen)) {
            if (!below.contains(member) && member.isAlive()) {
                member.descendants().forEach(below::add);
            }
        }
        seen.addAll(below);
        return seen.stream().filter(ProcessTree::runs).toList();
    }

    void end() {
        boolean interrupted = Thread.interrupted();
        List<ProcessHandle> members = members();
        members.forEach(ProcessHandle::destroy);
        awaitGone(members);
        // A member may start another until the moment it dies.
        for (int round = 0; round < 3 && !members.isEmpty(); round++) {
            members = members();
            members.forEach(ProcessHandle::destroyForcibly);
            awaitGone(members);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static void awaitGone(List<ProcessHandle> members) {
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (members.stream().anyMatch(ProcessTree::runs) && System.nanoTime() < deadline) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    // Java counts a zombie as alive, and in a container nothing may ever collect it.
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && !stat(process, STATE).equals("Z");
    }

    // This is asked of every process on the computer, and Stop waits for it: java.nio takes several times as long.
    private static String stat(ProcessHandle process, int field) {
        try (var file = new FileInputStream("/proc/" + process.pid() + "/stat")) {
            byte[] start = new byte[160];
            String line = new String(start, 0, Math.max(0, file.read(start)), ISO_8859_1);
            String[] fields = line.substring(line.lastIndexOf(')') + 1).strip().split(" ", field + 2);
            return field < fields.length ? fields[field] : "";
        } catch (IOException goneOrNotLinux) {
            return "";
        }
    }
}
