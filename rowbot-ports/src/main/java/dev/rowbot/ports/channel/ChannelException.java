package dev.rowbot.ports.channel;

import dev.rowbot.domain.RowbotException;
import java.time.Duration;

/** A chat app did not do what was asked. The message is in plain words and holds no credential. */
public final class ChannelException extends RowbotException {
    /** What became of the request, which says whether to repeat it. */
    public enum Kind {
        /** Nothing happened, and trying again may work: a rate limit, or no connection. */
        LATER,
        /** Nothing happened, and trying again will not help. */
        REFUSED,
        /** It may have happened, so a message must not be sent again. */
        UNKNOWN
    }

    private final Kind kind;
    private final Duration retryAfter;

    public ChannelException(Kind kind, String message) {
        this(kind, message, Duration.ZERO);
    }

    public ChannelException(Kind kind, String message, Duration retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    /** How long the app asked to be left alone; zero if it did not say. */
    public Duration retryAfter() {
        return retryAfter;
    }
}
