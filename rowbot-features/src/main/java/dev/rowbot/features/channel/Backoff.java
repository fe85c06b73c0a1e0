package dev.rowbot.features.channel;

import dev.rowbot.ports.channel.ChannelException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Waits between tries: as long as the app asked, or else twice as long each time, up to a minute. */
final class Backoff {
    private static final Duration FIRST = Duration.ofMillis(500);
    private static final Duration LONGEST = Duration.ofMinutes(1);

    private Duration next = FIRST;

    Duration after(RuntimeException fault) {
        if (fault instanceof ChannelException told && !told.retryAfter().isZero()) {
            return told.retryAfter();
        }
        Duration wait = next;
        next = Collections.min(List.of(next.multipliedBy(2), LONGEST));
        return wait;
    }

    void reset() {
        next = FIRST;
    }
}
