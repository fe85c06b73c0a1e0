package dev.rowbot.engine;

import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.conversation.Step;

/**
 * Hears what happens in this process, on the thread that does the work, so it must be quick. What it throws is logged and
 * ignored. {@code conversation} is where the thing happened, which may be a child agent's. To follow another process, read
 * {@link Conversation#entries}.
 */
public interface Listener {
    /** An event has been stored. */
    default void onEntry(String conversation, Entry entry) {}

    /** A step has changed; this follows the entries that changed it. */
    default void onStep(String conversation, Step step) {}

    default void onProgress(String conversation, Progress progress) {}

    /** A root conversation has been stopped and is about to be deleted. It can still be read. */
    default void onDelete(String conversation) {}
}
