package dev.rowbot.cli.workflow;

import com.google.inject.Injector;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.run.OnAskOption;
import dev.rowbot.cli.run.TurnRunner;
import dev.rowbot.cli.screen.InlineCard;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.cli.view.StepView;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.engine.Listener;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.features.workflow.Run;
import dev.rowbot.features.workflow.Workflows;
import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.StopSignal;
import dev.rowbot.ports.time.Time;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Mixin;

/** Takes a run as far as it can go from this terminal, through its approvals. A mixin of {@code run} and {@code resume}. */
final class RunFollower {
    private static final Duration WATCH = Duration.ofMillis(200);

    private final Injector injector;

    @Mixin
    private final OnAskOption onAsk;

    @Inject
    RunFollower(Injector injector, OnAskOption onAsk) {
        this.onAsk = onAsk;
        this.injector = injector;
    }

    int follow(Run started, Output output) {
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        Workflows workflows = injector.getInstance(Workflows.class);
        TurnRunner.awaitLongWork(rowbot);
        StopSignal stop = injector.getInstance(Lifetime.class).interruption();
        Set<String> announced = new HashSet<>();
        Run run;
        try (Registration stopping = stop.onStop(() -> workflows.stop(started.id()));
                Registration following = rowbot.listen(progress())) {
            run = workflows.proceed(started.id());
            while (!run.status().ended() && waitsOn(run, announced, stop)) {
                stop.await(WATCH);
                run = workflows.require(run.id());
                run = workflows.canProceed(run) ? workflows.proceed(run.id()) : run;
            }
        }
        RunReport.print(run, rowbot, output);
        return switch (run.status()) {
            case DONE -> ExitStatus.OK;
            case WAITING -> ExitStatus.WAITING;
            case DENIED -> ExitStatus.REFUSED;
            case STOPPED -> ExitStatus.INTERRUPTED;
            case FAILED, RUNNING -> ExitStatus.FAILED;
        };
    }

    private Listener progress() {
        return new Listener() {
            @Override
            public void onStep(String conversation, Step step) {
                if (step.status().finished()) {
                    injector.getInstance(Screen.class).note(lines -> lines.single(StepView.line(step)));
                }
            }
        };
    }

    /** Deals with the run's first unanswered card, and says whether to stay. */
    private boolean waitsOn(Run run, Set<String> announced, StopSignal stop) {
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        Approval card = RunReport.cards(run, rowbot).stream().findFirst().orElse(null);
        if (card == null) {
            return true;
        }
        return switch (onAsk.chosen()) {
            case EXIT -> false;
            case ASK -> ask(card, run, stop);
            case WAIT -> {
                if (announced.add(card.id())) {
                    injector.getInstance(Console.class).note(RunReport.waitingFor(card));
                }
                yield true;
            }
            case DENY -> {
                OnAskOption.deny(card, rowbot.approvals());
                yield true;
            }
        };
    }

    private boolean ask(Approval card, Run run, StopSignal stop) {
        Time time = injector.getInstance(Rowbot.class).time();
        var over = new StopSignal();
        Optional<Registration> limit =
                run.deadline().map(deadline -> time.after(Duration.between(time.now(), deadline), over::stop));
        try (Registration stopping = stop.onStop(over::stop)) {
            return injector.getInstance(InlineCard.class).ask(card, over) || over.stopped();
        } finally {
            limit.ifPresent(Registration::close);
        }
    }
}
