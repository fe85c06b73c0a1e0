package dev.rowbot.ports.time;

import java.time.Duration;
import java.time.Instant;

/** The clock and its timers, so that a test can move time instead of waiting. Thread-safe. */
public interface Time {
    Instant now();

    /** Runs {@code task} once, after {@code delay}, on some other thread. The task must be quick. */
    Registration after(Duration delay, Runnable task);
}
