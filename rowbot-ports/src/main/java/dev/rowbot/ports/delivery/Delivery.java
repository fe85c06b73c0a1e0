package dev.rowbot.ports.delivery;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The owner's chat apps, by name, for the features that send to them. Thread-safe.
 *
 * <p>Approvals need no call: a conversation that has the attribute {@link #CHANNEL} has its cards shown in that app, in the
 * chat that {@link #CHAT} names or else in the owner's own.
 */
public interface Delivery {
    String CHANNEL = "channel";
    String CHAT = "chat";

    /**
     * Finds where a conversation may send in an app: the chat that it came from, or else the owner's own. Sends nothing.
     *
     * @param attributes those of the root conversation
     * @throws dev.rowbot.domain.RowbotException in plain words, if there is no such app or it is not connected
     */
    Recipient recipient(String channel, Map<String, String> attributes);

    /** One chat. Sending waits out rate limits, and throws a {@code RowbotException} in plain words if it fails. */
    interface Recipient {
        /** For a card or a target: "your chat on Telegram", say. */
        String name();

        /** Why a file of this size cannot go, if it cannot: it is too big, or the app takes no files. */
        Optional<String> refusal(String fileName, long bytes);

        /** Sends Markdown in the app's own formatting, split as the app needs. */
        void send(String markdown);

        void send(Path file);
    }
}
