package dev.rowbot.domain.approval;

/** What the gate does with an action, and the rule that says so. */
public record Decision(Kind kind, String rule) {
    /** Declared from the strictest to the laxest. */
    public enum Kind {
        REFUSE,
        ASK,
        REVIEW,
        RUN_HANDS_OFF,
        RUN_GRANTED,
        RUN_READ
    }

    public boolean runs() {
        return kind.compareTo(Kind.RUN_HANDS_OFF) >= 0;
    }
}
