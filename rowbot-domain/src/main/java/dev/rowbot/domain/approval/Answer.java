package dev.rowbot.domain.approval;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What became of an approval. The first answer stands. */
public record Answer(Kind kind, String by, @Nullable String reason, Instant at) {
    /** The possible answers. */
    public enum Kind {
        APPROVED,
        /** Also approves actions of the same kind until the turn ends. */
        APPROVED_REST,
        DENIED,
        /** The turn was stopped, or the action became impossible, before anybody answered. */
        WITHDRAWN
    }

    public boolean approves() {
        return kind == Kind.APPROVED || kind == Kind.APPROVED_REST;
    }

    public String verdict() {
        return approves() ? "Approved" : kind == Kind.DENIED ? "Denied" : "Withdrawn";
    }
}
