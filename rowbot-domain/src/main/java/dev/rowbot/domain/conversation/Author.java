package dev.rowbot.domain.conversation;

/** Who wrote a message. The reviewer reads only the owner's. */
public enum Author {
    OWNER,
    /** Another person in a shared conversation. */
    GUEST,
    /** The agent that delegated the task. */
    PARENT,
    /** rowbot itself, telling the model something. */
    ROWBOT
}
