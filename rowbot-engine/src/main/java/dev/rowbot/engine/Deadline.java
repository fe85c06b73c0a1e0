package dev.rowbot.engine;

import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.StopSignal;
import dev.rowbot.ports.time.Time;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A signal that fires with another one, or when time is up. */
final class Deadline implements AutoCloseable {
    private final StopSignal signal = new StopSignal();
    private final Registration link;
    private final Registration timer;

    /** With no {@code limit}, it only follows {@code outer}. */
    Deadline(StopSignal outer, Time time, @Nullable Duration limit) {
        link = outer.onStop(signal::stop);
        timer = limit == null ? () -> {} : time.after(limit, signal::stop);
    }

    StopSignal signal() {
        return signal;
    }

    /** Blocks until the signal fires. */
    void await() {
        while (!signal.stopped()) {
            signal.await(Duration.ofHours(1));
        }
    }

    @Override
    public void close() {
        timer.close();
        link.close();
    }
}
