package dev.rowbot.ports.media;

import dev.rowbot.ports.time.Registration;
import java.util.Optional;
import java.util.function.Consumer;

/** Shows the page that a conversation has open in rowbot's browser. Thread-safe. */
public interface PageCamera {
    /**
     * A PNG of the visible page, with password, one-time code and card fields covered.
     *
     * @throws RowbotException if there is no page, or the user has taken over
     */
    byte[] picture(String conversation);

    /**
     * Gives {@code frames} a JPEG of a root conversation's page soon and then whenever the page changes, until the registration is closed. In place of any
     * frame of a page with such a field, or from while the user has taken over, it gives an empty value.
     */
    Registration film(String conversation, Consumer<Optional<byte[]>> frames);
}
