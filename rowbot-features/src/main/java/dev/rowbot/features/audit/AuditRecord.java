package dev.rowbot.features.audit;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.approval.Clearance;
import dev.rowbot.domain.conversation.ConversationInfo;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.secret.SecretMask;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One decision about one call.
 *
 * @param at when it was decided, or asked if nobody has answered yet
 * @param conversation the root conversation
 * @param source the conversation that made the call, which differs for a child agent
 * @param step the call as it stands now, with its outcome
 * @param action what was decided on; null if the call could not be described
 * @param clearance the decision, its rule, and who made it
 * @param approval the card, if one was shown
 */
public record AuditRecord(
        Instant at,
        ConversationInfo conversation,
        String source,
        Step step,
        @Nullable Action action,
        Clearance clearance,
        @Nullable Approval approval) {
    private static final int LONGEST_ARGUMENTS = 4_000;

    /** Who decided: a person's name, {@code reviewer}, or {@code rowbot} for its own rules. Nobody while it waits. */
    public Optional<String> by() {
        return clearance.kind() == Clearance.Kind.WAITING
                ? Optional.empty()
                : Optional.of(requireNonNullElse(clearance.by(), "rowbot"));
    }

    public String summary() {
        return action == null ? step.tool() : action.summary();
    }

    /** The exported form. It is masked once more, for secrets that have become known since the call. */
    public Map<String, Object> json(SecretMask mask) {
        List<Impact> impacts = action == null ? List.of() : mask.mask(action).impacts();
        return Json.object(
                "at", at,
                "conversation", conversation.id(),
                "source", source,
                "attributes", masked(conversation.attributes(), mask),
                "step", step.id(),
                "tool", step.tool(),
                "app", step.app(),
                "summary", mask.mask(summary()),
                "arguments", Texts.shortened(mask.mask(step.arguments()), LONGEST_ARGUMENTS),
                "effects",
                        impacts.stream()
                                .map(impact -> Json.object(
                                        "effect",
                                        impact.effect(),
                                        "target",
                                        impact.target().name()))
                                .toList(),
                "decision", clearance.kind(),
                "by", by(),
                "rule", mask.mask(clearance.rule()),
                "reason", Optional.ofNullable(clearance.reason()).map(mask::mask),
                "approvalId", approval == null ? null : approval.id(),
                "askedAt", approval == null ? null : approval.waitingSince(),
                "outcome", step.status());
    }

    private static Map<String, String> masked(Map<String, String> attributes, SecretMask mask) {
        Map<String, String> masked = new TreeMap<>(attributes);
        masked.replaceAll((name, value) -> mask.mask(value));
        return masked;
    }
}
