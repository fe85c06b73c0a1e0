package dev.rowbot.domain.conversation;

import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.model.Usage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A turn as it stood when it was read.
 *
 * @param reply the model's latest words in this turn
 * @param steps every step of the turn, across its pauses
 * @param waitingApprovals what it waits for, its child agents' approvals included
 */
public record Turn(
        String conversation,
        TurnStatus status,
        String reply,
        List<Step> steps,
        List<Approval> waitingApprovals,
        Usage usage,
        @Nullable Failure failure) {

    public Turn {
        steps = List.copyOf(steps);
        waitingApprovals = List.copyOf(waitingApprovals);
    }

    public List<String> changedFiles() {
        return steps.stream()
                .flatMap(step -> step.result() == null ? Stream.empty() : step.result().changedFiles().stream())
                .distinct()
                .toList();
    }
}
