package dev.rowbot.ports.model;

import dev.rowbot.domain.approval.Review;
import dev.rowbot.domain.approval.ReviewRequest;
import dev.rowbot.ports.time.StopSignal;

/** Auto's reviewer. Whatever it throws, and ten seconds of silence, mean that a person is asked. */
@FunctionalInterface
public interface Reviewer {
    /** Called on a thread of its own. {@code stop} fires once the answer is no longer wanted. */
    Review review(ReviewRequest request, StopSignal stop);
}
