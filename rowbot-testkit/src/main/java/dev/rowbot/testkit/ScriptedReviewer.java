package dev.rowbot.testkit;

import dev.rowbot.domain.approval.Review;
import dev.rowbot.domain.approval.ReviewRequest;
import dev.rowbot.ports.model.Reviewer;
import dev.rowbot.ports.time.StopSignal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A reviewer that gives one answer until told another; at first it asks. It keeps every request. */
public final class ScriptedReviewer implements Reviewer {
    private final List<ReviewRequest> requests = new CopyOnWriteArrayList<>();
    private volatile Reviewer behaviour = (request, stop) -> Review.ask("The test gave it no answer.");

    public void approves(String reason) {
        answers((request, stop) -> Review.approve(reason));
    }

    public void asks(String reason) {
        answers((request, stop) -> Review.ask(reason));
    }

    public void neverAnswers() {
        answers((request, stop) -> {
            stop.await(Duration.ofMinutes(5));
            return Review.approve("Too late.");
        });
    }

    public void answers(Reviewer behaviour) {
        this.behaviour = behaviour;
    }

    public List<ReviewRequest> requests() {
        return List.copyOf(requests);
    }

    @Override
    public Review review(ReviewRequest request, StopSignal stop) {
        requests.add(request);
        return behaviour.review(request, stop);
    }
}
