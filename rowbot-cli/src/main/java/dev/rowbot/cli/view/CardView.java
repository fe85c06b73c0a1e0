package dev.rowbot.cli.view;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.approval.Answer;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.text.Durations;
import java.time.Duration;
import java.time.Instant;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** An approval card. A bar runs down its left side, so that no text in it can pass for rowbot's own. */
public final class CardView {
    private static final int BRIEF_LINES = 30;

    private CardView() {}

    public static Block brief(Approval card) {
        return lines -> draw(card, BRIEF_LINES, lines);
    }

    /** The card with nothing left out, and with where it came from. */
    public static Block details(Approval card) {
        return lines -> {
            draw(card, Parts.WHOLE, lines);
            String origin = String.join(
                    " · ",
                    card.id(),
                    "tool " + card.tool(),
                    "conversation " + card.source(),
                    "level " + card.level().label());
            lines.beside(bar(), inner -> inner.text(Ink.FAINT.on(origin)));
        };
    }

    /** The card's last line, which takes the place of its keys once it is answered. */
    public static Block outcome(boolean approved, String words, @Nullable String by, @Nullable String reason) {
        AttributedString verdict = approved ? Ink.GOOD.on("✓ " + words) : Ink.BAD.on("✗ " + words);
        String more = (by == null ? "" : " by " + by) + (reason == null || reason.isBlank() ? "" : ": " + reason);
        return lines -> lines.hanging(Ink.WARNING.on("┗ "), inner -> inner.text(Ink.join(verdict, Ink.FAINT.on(more))));
    }

    public static Block outcome(Answer answer) {
        return outcome(answer.approves(), verdict(answer), answer.by(), answer.reason());
    }

    public static String verdict(Answer answer) {
        return answer.approves() ? "Approved" : answer.kind() == Answer.Kind.DENIED ? "Denied" : "Withdrawn";
    }

    /** The foot of a card that still waits. */
    public static Block waiting(Approval card, Instant now, Block keys) {
        String waited = "Waiting for " + Durations.brief(Duration.between(card.waitingSince(), now));
        return lines ->
                lines.beside(bar(), inner -> inner.single(Ink.FAINT.on(waited))).hanging(Ink.WARNING.on("┗ "), keys);
    }

    private static void draw(Approval card, int most, Lines lines) {
        Action action = card.action();
        String from = (card.source().equals(card.conversation()) ? "" : "Child agent › ")
                + (card.app() == null ? "" : card.app() + " › ");
        lines.blank().indented(Ink.WARNING.on("┏ "), bar(), inner -> {
            inner.text(Ink.join(Ink.ACCENT.on(from), Ink.STRONG.on(card.title())));
            if (action.parts().stream()
                    .noneMatch(
                            part -> part.kind() == Part.Kind.CODE && part.text().equals(action.summary()))) {
                inner.text(Ink.PLAIN.on(action.summary()));
            }
            action.parts().stream()
                    .filter(part -> part.kind() != Part.Kind.HINT)
                    .forEach(part -> Parts.draw(part, most, inner));
            inner.blank();
            action.impacts().forEach(impact -> drawImpact(impact, inner));
            inner.text(
                    action.leavesComputer()
                            ? Ink.WARNING.on("Data may leave this computer.")
                            : Ink.FAINT.on(staying(action)));
            inner.text(Ink.FAINT.on(card.why()));
            action.parts().stream()
                    .filter(part -> part.kind() == Part.Kind.HINT)
                    .forEach(part -> Parts.draw(part, most, inner));
        });
    }

    /** rowbot cannot promise what a program or an undeclared tool will do once it runs. */
    private static String staying(Action action) {
        boolean opaque = action.impacts().stream()
                .anyMatch(impact -> impact.effect() == Effect.RUN
                        || impact.effect() == Effect.UNKNOWN
                        || impact.target().kind() == Target.Kind.APP);
        return opaque
                ? "It is not known to send data off this computer, but it could."
                : "It sends no data off this computer.";
    }

    private static void drawImpact(Impact impact, Lines lines) {
        if (!impact.isPlainRead()) {
            lines.text(Ink.PLAIN.on("It would " + impact.describe()));
        }
        if (impact.opens() != null) {
            lines.text(Ink.PLAIN.on("Approving covers " + impact.opens().name() + " in this conversation."));
        }
    }

    /** A heavy line, because JLine rewrites the light ones. */
    private static AttributedString bar() {
        return Ink.WARNING.on("┃ ");
    }
}
