package dev.rowbot.cli.feature;

import dev.rowbot.engine.Conversation;
import dev.rowbot.ports.webhook.Webhook;
import java.util.function.Predicate;

/** What {@code rowbot serve} does for the features that run inside it. */
public interface Serving {
    /** Hands it the GET and POST requests for {@code /hooks/NAME}, which need no pairing. */
    void webhook(String name, Webhook webhook);

    /** Also resumes these conversations' turns once they are answered or cut off, as it does for interactive ones. */
    void resume(Predicate<Conversation> wanted);
}
