package dev.rowbot.testkit;

import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A clock that moves only when told to. */
public final class ManualTime implements Time {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private record Timer(long number, Instant due, Duration delay, Runnable task) {}

    private final Queue<Timer> timers =
            new PriorityQueue<>(Comparator.comparing(Timer::due).thenComparingLong(Timer::number));
    private Instant now = Instant.parse("2030-01-01T12:00:00Z");
    private long count;

    @Override
    public synchronized Instant now() {
        return now;
    }

    @Override
    public synchronized Registration after(Duration delay, Runnable task) {
        var timer = new Timer(count++, now.plus(delay), delay, task);
        timers.add(timer);
        notifyAll();
        return () -> {
            synchronized (this) {
                timers.remove(timer);
            }
        };
    }

    /** Moves the clock, running each timer that falls due at its own time, on this thread. */
    public void advance(Duration time) {
        Instant end = now().plus(time);
        for (Runnable task = next(end); task != null; task = next(end)) {
            task.run();
        }
    }

    /** Waits until some thread has set a timer of exactly {@code delay}, then moves the clock by that much. */
    public void advanceWhenSet(Duration delay) {
        awaitTimer(delay);
        advance(delay);
    }

    private synchronized void awaitTimer(Duration delay) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (timers.stream().noneMatch(timer -> timer.delay.equals(delay))) {
                if (end - System.nanoTime() < 0) {
                    throw new AssertionError("No timer of " + delay + " was set.");
                }
                wait(100);
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private synchronized @Nullable Runnable next(Instant end) {
        Timer first = timers.peek();
        if (first == null || first.due.isAfter(end)) {
            now = end;
            return null;
        }
        timers.remove();
        now = first.due.isAfter(now) ? first.due : now;
        return first.task;
    }
}
