package dev.rowbot.cli.run;

import com.google.inject.Injector;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.ReportsFaults;
import dev.rowbot.cli.feature.TakesTurns;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.turn.Documents;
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
import dev.rowbot.engine.Listener;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.command.ShellTools;
import dev.rowbot.features.media.MediaTools;
import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.StopSignal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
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

    @Mixin
    final OutputSchema schema;

    @Option(
            names = "--output",
            paramLabel = "text|json|jsonl",
            description = "Print the reply (the default), one JSON object, or an event a line.")
    Format format = Format.TEXT;

    @Option(
            names = "--on-ask",
            paramLabel = "exit|wait|deny",
            description =
                    "For an approval: exit with status 3, wait for an answer from elsewhere, or deny it and go on. Default: ask on the terminal, and exit without one.")
    @Nullable
    String onAsk;

    @Option(names = "--fail-on-refusal", description = "Exit with status 5 if an action was refused or denied.")
    boolean failOnRefusal;

    /** The conversation to name if the command fails, or empty before there is one. */
    String conversationId = "";

    private boolean typed;

    TurnCommand(Injector injector) {
        this.injector = injector;
        this.console = injector.getInstance(Console.class);
        this.approvals = injector.getInstance(LevelOption.class);
        this.schema = injector.getInstance(OutputSchema.class);
    }

    /** Finds the conversation, and hands it to {@link #finish}. */
    abstract Turn takeTurn(Optional<ApprovalLevel> level, OnAsk onAsk);

    @Override
    public final Integer call() {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        if (failOnRefusal) {
            options.set(FAIL_ON_REFUSAL, List.of("true"));
        }
        schema.apply();
        Turn turn = takeTurn(approvals.level(), onAsk());
        if (format != Format.TEXT) {
            print(turn, format);
        }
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
            print(
                    new Turn(conversationId, TurnStatus.FAILED, "", List.of(), List.of(), Usage.NONE, failure),
                    Format.valueOf(asked.group(1).toUpperCase(Locale.ROOT)));
        }
    }

    final Turn finish(Conversation conversation, Supplier<Turn> start, OnAsk onAsk) {
        injector.getInstance(Rowbot.class).toolset(ShellTools.class).ifPresent(shell -> shell.awaitLongCommands(true));
        injector.getInstance(Rowbot.class).toolset(MediaTools.class).ifPresent(media -> media.awaitLongEdits(true));
        StopSignal stop = injector.getInstance(Lifetime.class).interruption();
        TurnRunner runner = injector.getInstance(TurnRunner.class);
        if (format == Format.TEXT) {
            TextReport report = injector.getInstance(TextReport.class);
            try (Registration following = report.follow(conversation)) {
                Turn turn = runner.finish(conversation, start, onAsk, stop);
                report.finish(turn);
                return turn;
            }
        }
        try (Registration following =
                conversation.listen(format == Format.JSONL ? new EventLines(console) : new Listener() {})) {
            Turn turn = runner.finish(conversation, start, onAsk, stop);
            typed = conversation.lastSetup().filter(OutputSchema::isAskedOf).isPresent();
            return turn;
        }
    }

    private OnAsk onAsk() {
        if (onAsk == null) {
            return injector.getInstance(Invocation.class).inputIsTerminal().getAsBoolean() ? OnAsk.ASK : OnAsk.EXIT;
        }
        return OnAsk.valueOf(
                Setting.oneOf(List.of("exit", "wait", "deny"), onAsk).toUpperCase(Locale.ROOT));
    }

    private void print(Turn turn, Format as) {
        Map<String, Object> document = as == Format.JSONL ? Json.object("type", "result") : Json.object();
        document.putAll(Documents.of(turn));
        if (typed) {
            document.put("result", OutputSchema.resultOf(turn));
        }
        console.json(document);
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
