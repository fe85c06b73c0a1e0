package dev.rowbot.ports.store;

import dev.rowbot.domain.approval.Answer;
import dev.rowbot.domain.approval.Approval;
import java.util.List;
import java.util.Optional;

/** Keeps approvals and their answers. {@link Lease#append} opens them. */
public interface ApprovalStore {
    Optional<Approval> find(String id);

    Optional<Answer> answerTo(String id);

    /** Every unanswered approval, oldest first. */
    List<Approval> waiting();

    /** A page of {@link #waiting()}. */
    default List<Approval> waiting(int skipped, int most) {
        return waiting().stream().skip(skipped).limit(most).toList();
    }

    default int waitingCount() {
        return waiting().size();
    }

    /** The unanswered approvals that show in one root conversation, oldest first. */
    List<Approval> waitingIn(String conversation);

    /** Durably stores the answer unless one stands already, and says whether it did. False for an unknown approval too. */
    boolean answer(String id, Answer answer);
}
