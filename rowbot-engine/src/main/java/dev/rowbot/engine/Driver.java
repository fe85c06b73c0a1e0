package dev.rowbot.engine;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.conversation.ConversationState;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnState;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.ports.store.Mail;
import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.StopSignal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes a root conversation's lease, and does what its log and inbox call for. Whoever posts tries for the lease afterwards,
 * and whoever lets go looks at the inbox afterwards, so nothing that was posted is left behind.
 */
final class Driver {
    static final String STOPPED = "The turn was stopped.";

    static final Duration STOP_WATCH = Duration.ofMillis(100);
    private static final Duration RETRY = Duration.ofMillis(10);

    private final Engine engine;
    private final Journal journal;
    private final UnaryOperator<Setup> adjust;
    private final Standing standing;
    private @Nullable Scope prepared;

    Driver(Engine engine, Journal journal, UnaryOperator<Setup> adjust) {
        this.engine = engine;
        this.journal = journal;
        this.adjust = adjust;
        this.standing = new Standing(engine, journal);
    }

    /** Offers a scope for the turn that starts next, which spares collecting the secrets again. */
    Driver startingIn(Scope scope) {
        prepared = scope;
        return this;
    }

    /** Works on what has been posted or answered. */
    Turn proceed() {
        return drive(false);
    }

    /** Also goes on with a turn that nothing has happened to. */
    Turn resume() {
        return drive(true);
    }

    private Turn drive(boolean resume) {
        // A listener or a tool has called. The work further up this thread finds what was posted.
        if (engine.running.isOnThisThread(journal.id())) {
            return busy();
        }
        // Closing waits for this, so that the store stays open until the turn has been read.
        try (Registration reading = engine.running.add(journal.id(), new StopSignal())) {
            return workUntilIdle(resume);
        }
    }

    private Turn workUntilIdle(boolean resume) {
        boolean insist = resume;
        do {
            var stop = new StopSignal();
            try (Registration running = engine.running.add(journal.id(), stop)) {
                // A holder without a turn under way, such as the gate or a compaction, will not run one for us.
                Optional<Registration> lease = awaitLease(standing::isUnderWay, stop);
                if (lease.isEmpty()) {
                    return busy();
                }
                try (Registration held = lease.get()) {
                    work(insist, stop);
                }
            }
            insist = false;
            prepared = null;
        } while (hasWork() && !engine.running.isClosed());
        return standing.turn()
                .orElseThrow(() -> new RowbotException(
                        "Conversation " + journal.id() + " has no turn to resume. Send it a message."));
    }

    /** Goes on with the turn only if it is cut off or has its answer, and gives {@code report} what came of that. */
    void recover(Consumer<Turn> report) {
        var stop = new StopSignal();
        Optional<Turn> moved = Optional.empty();
        try (Registration running = engine.running.add(journal.id(), stop)) {
            Optional<Registration> lease = journal.hold();
            if (lease.isEmpty()) {
                return;
            }
            try (Registration held = lease.get()) {
                if (standing.isUnderWay() || (standing.isWaiting() && standing.hasAnswer())) {
                    work(true, stop);
                    moved = standing.turn();
                }
            }
        }
        boolean more = (moved.isPresent() || standing.hasCard()) && hasWork();
        moved.ifPresent(report);
        if (more) {
            Turn next = proceed();
            if (next.status() != TurnStatus.RUNNING) {
                report.accept(next);
            }
        }
    }

    private Turn busy() {
        return standing.isUnderWay() ? standing.turnOr(TurnStatus.RUNNING) : standing.empty(TurnStatus.RUNNING);
    }

    private Optional<Registration> awaitLease(BooleanSupplier giveUp, StopSignal stop) {
        Optional<Registration> lease = journal.hold();
        while (lease.isEmpty() && !giveUp.getAsBoolean() && !stop.await(RETRY)) {
            lease = journal.hold();
        }
        return lease;
    }

    /** Runs work that is not a turn, once the lease is free. Stop reaches it as it does a turn. */
    <T> T holding(Function<StopSignal, T> work) {
        if (engine.running.isOnThisThread(journal.id())) {
            throw new RowbotException("A listener or tool of conversation " + journal.id()
                    + " cannot wait for it to be free. Do this on another thread, or after the call has returned.");
        }
        var stop = new StopSignal();
        try (Registration running = engine.running.add(journal.id(), stop)) {
            Registration lease = awaitLease(() -> false, stop)
                    .orElseThrow(() -> new RowbotException(
                            "Stopped while waiting for conversation " + journal.id() + " to be free."));
            try (lease) {
                takeStop();
                // A conversation that only uses the gate has no turn to empty its inbox.
                journal.take(journal.inbox().stream()
                        .filter(mail ->
                                mail.event() instanceof Event.Noted || mail.event() instanceof Event.LevelChanged)
                        .toList());
                try (Registration watch = watchForStop(stop)) {
                    return work.apply(stop);
                }
            }
        }
    }

    /** Starts after {@link #takeStop}, or a Stop that was meant for earlier work could hit this. */
    private Registration watchForStop(StopSignal stop) {
        return engine.realTime.every(STOP_WATCH, () -> {
            if (journal.hasMail(Event.StopRequested.class)) {
                stop.stop();
            }
        });
    }

    private boolean hasWork() {
        if (standing.hasCard()) {
            return standing.isWaiting() && (standing.hasAnswer() || journal.hasMail(Event.StopRequested.class));
        }
        return journal.hasMail(Event.MessageAdded.class);
    }

    private void work(boolean resume, StopSignal stop) {
        boolean stopped = takeStop();
        Optional<TurnState> turn = journal.read(ConversationState::turn);
        boolean goOn = standing.hasCard()
                ? (resume || standing.hasAnswer())
                : (resume && !stopped && turn.filter(TurnState::canResume).isPresent());
        try (Registration watch = watchForStop(stop)) {
            if (goOn) {
                new TurnLoop(scope(turn.orElseThrow().setup()), stop).resume();
            } else if (!standing.hasCard() && journal.hasMail(Event.MessageAdded.class)) {
                var loop = new TurnLoop(prepared == null ? scope(engine.setup) : prepared, stop);
                new Endings(engine, journal).interruptTurn("The turn was cut off.");
                loop.start(journal.level().isEmpty() ? List.of(new Event.LevelChanged(engine.level)) : List.of());
            }
        }
    }

    private Scope scope(Setup setup) {
        return new Scope(engine, journal, adjust.apply(setup), null);
    }

    void stop() {
        journal.post(new Event.StopRequested());
        engine.running.stop(journal.id());
        journal.hold().ifPresent(lease -> {
            try (lease) {
                takeStop();
            }
        });
    }

    /** Carries out a Stop that found nobody working. Messages sent before it are kept, and start nothing. */
    private boolean takeStop() {
        List<Mail> mail = throughLastStop(journal.inbox());
        if (mail.isEmpty()) {
            return false;
        }
        var endings = new Endings(engine, journal);
        endings.abandonSubmitted(STOPPED);
        boolean ended = endings.interruptTurn(STOPPED);
        if (!ended && mail.stream().anyMatch(item -> item.event() instanceof Event.MessageAdded)) {
            journal.append(
                    new Event.TurnStarted(adjust.apply(engine.setup)),
                    new Event.TurnEnded(TurnStatus.INTERRUPTED, null));
        }
        journal.take(mail);
        return true;
    }

    static List<Mail> throughLastStop(List<Mail> mail) {
        int end = mail.size();
        while (end > 0 && !(mail.get(end - 1).event() instanceof Event.StopRequested)) {
            end--;
        }
        return mail.subList(0, end);
    }
}
