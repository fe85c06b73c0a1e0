package dev.rowbot.domain.conversation;

/** How a turn stands. */
public enum TurnStatus {
    /** Another thread or process is working on it. */
    RUNNING,
    WAITING,
    DONE,
    BUDGET_SPENT,
    FAILED,
    /** Stopped, or cut off by a crash. */
    INTERRUPTED
}
