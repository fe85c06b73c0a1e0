package dev.rowbot.domain.conversation;

/** How far a call has come. */
public enum StepStatus {
    /** Not decided yet. */
    PENDING,
    WAITING,
    RUNNING,
    DONE,
    FAILED,
    /** Denied, or stopped before it started. Nothing ran. */
    SKIPPED,
    /** Refused by a limit, a rule or Block. Nothing ran. */
    REFUSED,
    /** Cut off by a crash. It may have had its effect, and is never run again. */
    UNKNOWN;

    public boolean finished() {
        return compareTo(DONE) >= 0;
    }
}
