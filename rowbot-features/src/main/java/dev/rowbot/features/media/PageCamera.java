package dev.rowbot.features.media;

import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.tool.ToolOutcome;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.time.Registration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Shows the page that a conversation has open in rowbot's browser. Thread-safe. */
public interface PageCamera {
    /** The site that a picture would show, so that the user's rules for it hold. */
    default Target site(ToolContext context) {
        return Target.NONE;
    }

    /** Runs {@code work} once the agent's page is open, which it may no longer be. */
    default ToolOutcome onPage(CallContext call, Supplier<ToolOutcome> work) {
        return work.get();
    }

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
