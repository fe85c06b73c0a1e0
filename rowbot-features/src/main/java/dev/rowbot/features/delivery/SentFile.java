package dev.rowbot.features.delivery;

import java.time.Duration;
import java.time.Instant;

/**
 * A file that was sent to the owner's devices.
 *
 * @param conversation the one that the user sees, also when a child agent sent the file
 * @param step the id of the step that sent it
 */
public record SentFile(String id, String conversation, String step, String name, long size, Instant sent) {
    /** How long a download lasts. */
    public static final Duration KEPT = Duration.ofDays(7);

    public Instant expires() {
        return sent.plus(KEPT);
    }

    public boolean hasEnded(Instant now) {
        return !now.isBefore(expires());
    }
}
