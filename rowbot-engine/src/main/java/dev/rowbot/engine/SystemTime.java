package dev.rowbot.engine;

import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The real clock. Its one thread starts with the first timer, and never keeps a program alive. */
final class SystemTime implements Time, AutoCloseable {
    private final ScheduledThreadPoolExecutor timers =
            new ScheduledThreadPoolExecutor(1, task -> daemon("timers", task), new ThreadPoolExecutor.DiscardPolicy());

    SystemTime() {
        timers.setRemoveOnCancelPolicy(true);
    }

    static Thread daemon(String name, Runnable task) {
        var thread = new Thread(task, "rowbot-" + name);
        thread.setDaemon(true);
        return thread;
    }

    // Stores keep milliseconds, and a time must read the same once it has been stored.
    @Override
    public Instant now() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }

    @Override
    public Registration after(Duration delay, Runnable task) {
        Future<?> timer = timers.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
        return () -> timer.cancel(false);
    }

    Registration every(Duration period, Runnable task) {
        Future<?> timer =
                timers.scheduleWithFixedDelay(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
        return () -> timer.cancel(false);
    }

    @Override
    public void close() {
        timers.shutdownNow();
    }
}
