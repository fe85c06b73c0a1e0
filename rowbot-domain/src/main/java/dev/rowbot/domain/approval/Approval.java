package dev.rowbot.domain.approval;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An approval card. It never expires.
 *
 * @param conversation where the card shows: for a child agent's action, the root conversation
 * @param source the conversation whose call waits
 * @param call the id of the waiting step
 * @param why why it asks: the rule, or what the reviewer said
 * @param level the level when it asked
 * @param attributes the caller's attributes of the root conversation
 */
public record Approval(
        String id,
        String conversation,
        String source,
        String call,
        String tool,
        @Nullable String app,
        Action action,
        String why,
        ApprovalLevel level,
        Map<String, String> attributes,
        Instant waitingSince) {

    public Approval {
        attributes = Map.copyOf(attributes);
    }

    public String title() {
        return action.title();
    }

    /** The card's body as plain text, for a front end that draws no parts of its own. */
    public String details() {
        List<String> lines = new ArrayList<>(List.of(action.summary()));
        for (Part part : action.parts()) {
            lines.add(
                    part.kind() == Part.Kind.MODEL_NOTE
                            ? "The model says: " + part.text()
                            : part.text().stripTrailing());
        }
        for (Impact impact : action.impacts()) {
            if (!impact.isPlainRead()) {
                lines.add("It would " + impact.describe());
            }
            if (impact.opens() != null) {
                lines.add("Approving covers " + impact.opens().name() + " in this conversation.");
            }
        }
        if (action.leavesComputer()) {
            lines.add("Data may leave this computer.");
        }
        lines.add(why);
        return String.join("\n", lines);
    }

    public boolean offersAuto() {
        return level == ApprovalLevel.ASK;
    }

    public boolean offersRest() {
        return action.repeatKind() != null;
    }
}
