package dev.rowbot.cli.buddy;

import dev.rowbot.cli.screen.InlineCard;
import dev.rowbot.domain.approval.Answer;
import dev.rowbot.domain.approval.Approval;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one approval that the keys answer. It is held by identity, never by its place in the list, and its keys count only
 * after a moment in which it was in sight and nothing was typed.
 */
final class Selection {
    /** How long an answered card keeps its place, so that a key meant for it cannot land on the next one. */
    static final Duration LINGER = Duration.ofMillis(1_500);

    private @Nullable Approval card;
    private @Nullable Answer answer;
    private @Nullable Instant closed;
    private @Nullable Instant quietSince;

    /** Follows the list of waiting approvals. Returns whether another card, or none, has taken the place. */
    boolean update(List<Approval> waiting, Function<String, Optional<Answer>> answerTo, Instant now) {
        if (card != null && closed == null && indexIn(waiting) < 0) {
            close(answerTo.apply(card.id()).orElse(null), now);
        }
        boolean free = closed == null ? card == null && !waiting.isEmpty() : now.isAfter(closed.plus(LINGER));
        if (free) {
            select(waiting.isEmpty() ? null : waiting.get(0));
        }
        return free;
    }

    /** Moves up or down the list, round its ends. */
    void move(List<Approval> waiting, int by) {
        int at = indexIn(waiting);
        if (!waiting.isEmpty()) {
            select(waiting.get(at < 0 ? 0 : Math.floorMod(at + by, waiting.size())));
        }
    }

    /** The card has been answered, or with null has gone with its conversation. */
    void close(@Nullable Answer given, Instant now) {
        answer = given;
        closed = now;
    }

    /** The card has reached the screen. */
    void drawn(Instant now) {
        if (quietSince == null) {
            quietSince = now;
        }
    }

    /** Starts the quiet moment again, from the next drawing. */
    void disturb() {
        quietSince = null;
    }

    boolean isArmed(Instant now) {
        return card != null && closed == null && quietSince != null && now.isAfter(quietSince.plus(InlineCard.GUARD));
    }

    boolean isClosed() {
        return closed != null;
    }

    Optional<Approval> card() {
        return Optional.ofNullable(card);
    }

    Optional<Answer> answer() {
        return Optional.ofNullable(answer);
    }

    int indexIn(List<Approval> waiting) {
        return card == null ? -1 : waiting.stream().map(Approval::id).toList().indexOf(card.id());
    }

    private void select(@Nullable Approval next) {
        card = next;
        answer = null;
        closed = null;
        disturb();
    }
}
