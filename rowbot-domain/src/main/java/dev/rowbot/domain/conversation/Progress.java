package dev.rowbot.domain.conversation;

/** News of work under way. It is shown and never stored: the event that follows holds the whole. */
public sealed interface Progress {
    /** The next piece of the model's reply. */
    record Text(String text) implements Progress {}

    /** The latest output or state of a running call. It replaces the one before. */
    record Output(String call, String text) implements Progress {}

    /** What rowbot itself is doing, such as waiting to retry. */
    record Notice(String text) implements Progress {}
}
