package dev.rowbot.domain.approval;

import java.util.Arrays;
import java.util.Optional;

/** What happens to an action that needs approval. Declared from the strictest to the laxest. */
public enum ApprovalLevel {
    /** It is refused. */
    BLOCK("block", "Block"),
    /** A person answers its card. */
    ASK("ask", "Ask"),
    /** A reviewer approves what the owner clearly asked for, and a person answers the rest. */
    AUTO("auto", "Auto"),
    /** It runs, and its step says so. */
    HANDS_OFF("hands-off", "Hands-off");

    /** What a user must have read before turning Hands-off on. */
    public static final String HANDS_OFF_NOTICE = """
            Hands-off runs every action without asking, and marks each one. That includes:
              - commands, edits, deletions, installs and pushes
              - messages, payments and other high-impact actions of apps
              - screen and camera captures
              - reading rowbot's own data, if that setting is on
              - the approvals in workflows

            Blocked commands, deny rules, read-only profiles and whatever is switched off
            stay refused, and secrets stay hidden.""";

    private final String word;
    private final String label;

    ApprovalLevel(String word, String label) {
        this.word = word;
        this.label = label;
    }

    /** Reads a level as typed, in any letter case. */
    public static Optional<ApprovalLevel> named(String text) {
        String word = text.strip().replace('_', '-');
        return Arrays.stream(values())
                .filter(level -> level.word.equalsIgnoreCase(word))
                .findFirst();
    }

    /** Reads a stored level. One that this version does not know means Ask. */
    public static ApprovalLevel saved(String text) {
        return named(text).orElse(ASK);
    }

    /** The spelling in options, settings and JSON. */
    public String word() {
        return word;
    }

    public String label() {
        return label;
    }

    public ApprovalLevel atMost(ApprovalLevel limit) {
        return compareTo(limit) <= 0 ? this : limit;
    }
}
