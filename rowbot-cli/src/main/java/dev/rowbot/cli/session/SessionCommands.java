package dev.rowbot.cli.session;

import com.google.inject.Injector;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.conversation.ApprovalsCommand;
import dev.rowbot.cli.conversation.ConversationsCommand;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.turn.HandsOff;
import dev.rowbot.cli.turn.LevelOption;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.cli.view.StepView;
import dev.rowbot.cli.view.Transcript;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.ConversationSummary;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The slash commands that are about the session itself. */
@Command
final class SessionCommands {
    private static final int CONVERSATIONS_LISTED = 15;
    private static final String KEYS = """
            Enter          Send; while a turn runs, queue
            Alt+Enter      New line (or end the line with \\)
            Esc, Ctrl+C    Stop the turn
            Tab            Complete a /command, @file, app or skill
            Up, Ctrl+R     Recall or search earlier messages
            Ctrl+G         Write the message in $EDITOR
            Ctrl+O         Open the tool steps
            Ctrl+T         Show or hide your own shell
            Shift+Tab      Go from Ask to Auto to Block
            Ctrl+D         Leave""";

    private final Injector injector;
    private final Session session;
    private final Console console;
    private final Screen screen;

    @Inject
    SessionCommands(Injector injector, Session session, Console console, Screen screen) {
        this.injector = injector;
        this.session = session;
        this.console = console;
        this.screen = screen;
    }

    @Command(description = "Answer the waiting approvals, set the level, or run a command of rowbot approvals.")
    void approvals(
            @Parameters(paramLabel = "LEVEL", description = "ask, auto, hands-off or block") @Nullable
                    List<String> words,
            @Option(names = "--reason", paramLabel = "TEXT", hidden = true) @Nullable String reason) {
        Commands commands = injector.getInstance(Commands.class);
        if (words == null) {
            int waiting =
                    injector.getInstance(Rowbot.class).approvals().waiting().size();
            screen.print("The level is " + session.conversation().level().label()
                    + ". To change it: /approvals ask, auto, hands-off or block."
                    + (waiting == 0 ? "\nNo approval is waiting." : ""));
            session.front().offerCards();
        } else if (commands.subcommandsOf(ApprovalsCommand.class).contains(words.get(0))) {
            commands.run(
                    "/approvals",
                    ApprovalsCommand.class,
                    Stream.concat(words.stream(), Stream.ofNullable(reason).map("--reason="::concat))
                            .toList());
        } else {
            setLevel(LevelOption.named(String.join("-", words)));
        }
    }

    @Command(description = "Attach files or pictures to the next message.")
    void attach(@Parameters(paramLabel = "FILE", arity = "1..*") List<Path> files) {
        for (Path file : files) {
            session.attach(file);
            screen.print(file.getFileName() + " goes with your next message.");
        }
    }

    @Command(description = "Replace the older history with a summary.")
    void compact() {
        Conversation conversation = session.conversation();
        session.front()
                .perform("Summarising", () -> conversation.compact() ? "" : "There is nothing to summarise yet.");
    }

    @Command(name = "continue", description = "Go on with a turn that stopped or failed.")
    void goOn() {
        Conversation conversation = session.conversation();
        if (conversation
                .turn()
                .map(Turn::status)
                .filter(status ->
                        status == TurnStatus.INTERRUPTED || status == TurnStatus.FAILED || status == TurnStatus.WAITING)
                .isEmpty()) {
            throw new RowbotException("No turn has stopped or failed here. Send a message.");
        }
        session.front().work(conversation::resume);
    }

    @Command(description = "List the commands and keys.")
    void help() {
        screen.print(lines -> {
            for (Slash slash : injector.getInstance(SlashCommands.class).startingWith("/")) {
                lines.hanging(
                        Ink.ACCENT.on(String.format("/%-14s", slash.name())),
                        inner -> inner.text(Ink.PLAIN.on(slash.description())));
            }
            lines.blank();
            KEYS.lines()
                    .forEach(key -> lines.hanging(
                            Ink.ACCENT.on(key.substring(0, 15)), inner -> inner.text(Ink.PLAIN.on(key.substring(15)))));
        });
    }

    @Command(description = "Choose the model for the rest of this session.")
    void model(@Parameters(paramLabel = "PROVIDER:NAME", arity = "0..1") @Nullable String name) {
        ModelChoice choice = injector.getInstance(ModelChoice.class);
        if (name == null) {
            screen.print(
                    "The model is " + session.conversation().setup().model() + ". To change it: /model PROVIDER:NAME");
            choice.offered().forEach(offered -> screen.print("  " + offered));
            return;
        }
        choice.named(name);
        injector.getInstance(TurnOptions.class).set(Opening.MODEL, List.of(name));
        screen.print("The next turn uses " + name + ". To make it the default: /config set model " + name);
    }

    @Command(name = "new", description = "Start a new conversation.")
    void start() {
        session.open(null);
    }

    @Command(description = "Leave rowbot.")
    void quit() {
        session.quit();
    }

    @Command(description = "Reopen a conversation, or list the latest.")
    void resume(@Parameters(paramLabel = "ID", arity = "0..1") @Nullable String id) {
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        if (id != null) {
            session.open(rowbot.conversations().require(id).id());
            return;
        }
        List<ConversationSummary> here = rowbot.conversations().list().stream()
                .filter(injector.getInstance(Opening.class)::isHere)
                .limit(CONVERSATIONS_LISTED)
                .toList();
        console.print(ConversationsCommand.table(rowbot.time().now()), here);
        if (!here.isEmpty()) {
            screen.print("To reopen one: /resume ID (Tab completes it)");
        }
    }

    @Command(description = "Open the steps of the latest turn that had any, of all turns, or one step in full.")
    void steps(@Parameters(paramLabel = "NUMBER|all", arity = "0..1") @Nullable String which) {
        List<Step> steps = session.conversation().steps();
        if (steps.isEmpty()) {
            screen.print("No tool has been used in this conversation.");
        } else if (which == null || which.equals("all")) {
            int inTurn = session.conversation()
                    .turn()
                    .map(turn -> turn.steps().size())
                    .orElse(0);
            int first = which != null ? 0 : Math.max(0, steps.size() - (inTurn == 0 ? 5 : inTurn));
            IntStream.range(first, steps.size())
                    .forEach(at -> screen.print(StepView.opened(at + 1, steps.get(at), false)));
            screen.print(Transcript.note("/steps NUMBER shows one in full, and /steps all lists every turn's."));
        } else {
            int number = Setting.number("", 1, 1, steps.size(), "").reader().apply(which);
            Step step = steps.get(number - 1);
            screen.print(StepView.opened(number, step, true));
            Optional.ofNullable(step.child())
                    .flatMap(injector.getInstance(Rowbot.class).conversations()::find)
                    .ifPresent(child -> screen.print(lines -> child.steps()
                            .forEach(inner -> lines.single(Ink.join(Ink.PLAIN.on("   "), StepView.line(inner))))));
        }
    }

    private void setLevel(ApprovalLevel level) {
        HandsOff handsOff = injector.getInstance(HandsOff.class);
        if (level == ApprovalLevel.HANDS_OFF && !handsOff.offer(console, false)) {
            screen.print("Hands-off stays off.");
            return;
        }
        session.conversation().level(level);
        ApprovalLevel inForce = session.conversation().level();
        screen.print("The level is now " + inForce.label()
                + (inForce == level ? "." : ", the most that this conversation's profile or sharing allows."));
    }
}
