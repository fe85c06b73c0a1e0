package dev.rowbot.cli.feature;

import dev.rowbot.adapters.web.Panel;
import dev.rowbot.engine.Conversation;
import dev.rowbot.ports.webhook.Webhook;
import java.util.function.Predicate;

/** What {@code rowbot serve} does for the features that run inside it. */
public interface Serving {
    /** Hands it the GET and POST requests for {@code /hooks/NAME}, which need no pairing. */
    void webhook(String name, Webhook webhook);

    /** Adds a list to every conversation's menu on the page. */
    void panel(Panel panel);

    /** Tells the user of something that could not start, in the terminal and in Monitor. */
    void warn(String warning);

    /** Also resumes these conversations' turns once they are answered or cut off, as it does for interactive ones. */
    void resume(Predicate<Conversation> wanted);
}
