package dev.rowbot.domain.agent;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.domain.text.Texts;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one turn may spend, counted across its pauses. Time spent waiting for an approval is free.
 *
 * @param steps model responses
 */
public record Budget(
        int steps, @Nullable Long tokens, @Nullable Duration time) {
    public static final Budget DEFAULT = new Budget(90, null, null);

    public Budget {
        if (steps < 1 || (tokens != null && tokens < 1) || (time != null && (time.isZero() || time.isNegative()))) {
            throw new RowbotException("A budget's steps, tokens and time must each be above zero.");
        }
    }

    public Budget withSteps(int steps) {
        return new Budget(steps, tokens, time);
    }

    public Budget withTokens(long tokens) {
        return new Budget(steps, tokens, time);
    }

    public Budget withTime(Duration time) {
        return new Budget(steps, tokens, time);
    }

    /** Names the limit that has been reached, if one has. */
    public Optional<String> spentBy(int stepsUsed, long tokensUsed, Duration timeUsed) {
        if (stepsUsed >= steps) {
            return Optional.of("The turn reached its limit of " + Texts.count(steps, "model response") + ".");
        }
        if (tokens != null && tokensUsed >= tokens) {
            return Optional.of("The turn reached its limit of " + tokens + " tokens.");
        }
        if (time != null && timeUsed.compareTo(time) >= 0) {
            return Optional.of("The turn reached its time limit of " + Durations.brief(time) + ".");
        }
        return Optional.empty();
    }
}
