package dev.rowbot.cli.run;

import com.google.inject.Injector;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.ReportsFaults;
import dev.rowbot.cli.feature.TakesTurns;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.turn.LevelOption;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.approval.Clearance;
import dev.rowbot.domain.conversation.Failure;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.model.Usage;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Conversations;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.StopSignal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code run} and {@code resume} share: their options, their output and their exit statuses. */
abstract class TurnCommand implements Callable<Integer>, TakesTurns, ReportsFaults {
    private static final TurnOption FAIL_ON_REFUSAL = TurnOption.flag("fail-on-refusal", "");

    enum Format {
        TEXT,
        JSON,
        JSONL
    }

    final Injector injector;
    final Console console;

    @Mixin
    final LevelOption approvals;

    @Option(
            names = "--output",
            paramLabel = "text|json|jsonl",
            description = "Print the reply (the default), one JSON object, or an event a line.")
    Format format = Format.TEXT;

    @Mixin
    final OutputSchema schema;

    @Mixin
    final OnAskOption onAsk;

    @Option(names = "--fail-on-refusal", description = "Exit with status 5 if an action was refused or denied.")
    boolean failOnRefusal;

    /** The conversation to name if the command fails, or empty before there is one. */
    String conversationId = "";

    TurnCommand(Injector injector) {
        this.injector = injector;
        this.console = injector.getInstance(Console.class);
        this.approvals = injector.getInstance(LevelOption.class);
        this.schema = injector.getInstance(OutputSchema.class);
        this.onAsk = injector.getInstance(OnAskOption.class);
    }

    /** Finds the conversation, and hands it to {@link #finish}. */
    abstract Turn takeTurn(Optional<ApprovalLevel> level);

    @Override
    public final Integer call() {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        if (failOnRefusal) {
            options.set(FAIL_ON_REFUSAL, List.of("true"));
        }
        schema.apply();
        Turn turn = takeTurn(approvals.level());
        return switch (turn.status()) {
            case DONE ->
                options.isSet(FAIL_ON_REFUSAL) && hasRefusal(turn.steps()) ? ExitStatus.REFUSED : ExitStatus.OK;
            case WAITING -> ExitStatus.WAITING;
            case BUDGET_SPENT -> ExitStatus.BUDGET_SPENT;
            case INTERRUPTED -> ExitStatus.INTERRUPTED;
            case FAILED, RUNNING -> ExitStatus.FAILED;
        };
    }

    @Override
    public final void report(RowbotException fault, List<String> arguments) {
        Matcher asked =
                Pattern.compile("(?i)\0--output[=\0](jsonl?)\0").matcher("\0" + String.join("\0", arguments) + "\0");
        if (asked.find()) {
            var failure = new Failure(
                    fault instanceof UsageException ? "usage" : "failed", String.valueOf(fault.getMessage()), false);
            new JsonReport(console, asked.group(1).equalsIgnoreCase("jsonl"))
                    .finish(new Turn(conversationId, TurnStatus.FAILED, "", List.of(), List.of(), Usage.NONE, failure));
        }
    }

    /** Takes the turn as far as it can go, and prints it. */
    final Turn finish(Conversation conversation, Optional<ApprovalLevel> level, Supplier<Turn> start) {
        conversationId = conversation.id();
        level.ifPresent(conversation::level);
        TurnRunner.awaitLongWork(injector.getInstance(Rowbot.class));
        StopSignal stop = injector.getInstance(Lifetime.class).interruption();
        Report report = format == Format.TEXT
                ? injector.getInstance(TextReport.class)
                : new JsonReport(console, format == Format.JSONL);
        try (Registration following = report.follow(conversation)) {
            Turn turn = injector.getInstance(TurnRunner.class).finish(conversation, start, onAsk.chosen(), stop);
            report.finish(turn);
            return turn;
        }
    }

    private boolean hasRefusal(List<Step> steps) {
        Conversations conversations = injector.getInstance(Rowbot.class).conversations();
        return steps.stream()
                .anyMatch(step -> step.status() == StepStatus.REFUSED
                        || step.clearance().kind() == Clearance.Kind.DENIED
                        || Optional.ofNullable(step.child())
                                .flatMap(conversations::find)
                                .filter(child -> hasRefusal(child.steps()))
                                .isPresent());
    }
}
