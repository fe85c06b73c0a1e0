package dev.rowbot.ports.process;

import java.time.Instant;
import java.util.Optional;

/** One process on this computer. The start time tells it from a later process that was given the same number. */
public record ProcessId(long pid, long startedMillis) {
    // Each JVM works start times out from its own reading of the boot time, which is rounded to seconds.
    private static final long TOLERANCE_MILLIS = 1_500;

    public static ProcessId of(ProcessHandle process) {
        return new ProcessId(process.pid(), started(process.info()));
    }

    /** The process, unless it has died. */
    public Optional<ProcessHandle> find() {
        return ProcessHandle.of(pid).filter(found -> {
            ProcessHandle.Info info = found.info();
            // One that its parent has not yet collected still has a number, but no program.
            boolean runs = info.command().isPresent() || info.commandLine().isPresent();
            return runs && Math.abs(started(info) - startedMillis) <= TOLERANCE_MILLIS;
        });
    }

    private static long started(ProcessHandle.Info info) {
        return info.startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
}
