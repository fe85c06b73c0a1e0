package dev.rowbot.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.inject.Injector;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Prompt;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Send one message, and work until the turn ends.",
        footer = {
            "%nExamples:",
            "  rowbot run \"What does this project do?\"",
            "  git diff | rowbot run --approvals block \"Review this change\"",
            "  rowbot run --allow \"mvn test\" --on-ask deny --output json \"Fix the test\"",
            "%nExit status: 0 done, 1 failed, 2 wrong usage, 3 waiting for approval,",
            "4 budget spent, 5 refused (with --fail-on-refusal), 130 interrupted."
        })
final class RunCommand extends TurnCommand {
    private static final Duration SILENT_INPUT = Duration.ofSeconds(3);

    @Parameters(
            arity = "0..1",
            paramLabel = "PROMPT",
            description = "What to do. Piped input is attached to it, or takes its place.")
    String text = "";

    @Option(
            names = "--conversation",
            paramLabel = "ID",
            description = "Go on in this conversation. A name of your own starts one if need be.")
    @Nullable
    String id;

    @Option(names = "--attach", paramLabel = "FILE", description = "Attach a file or a picture. May be repeated.")
    List<Path> attachments = new ArrayList<>();

    @Inject
    RunCommand(Injector injector) {
        super(injector);
    }

    @Override
    Turn takeTurn(Optional<ApprovalLevel> level, OnAsk onAsk) {
        Prompt prompt = prompt();
        Opening opening = injector.getInstance(Opening.class);
        Conversation conversation = opening.open(id);
        try {
            conversationId = conversation.id();
            level.ifPresent(conversation::level);
            return finish(conversation, () -> conversation.send(prompt), onAsk);
        } catch (RowbotException e) {
            if (opening.discardIfUnused(conversation)) {
                conversationId = "";
            }
            throw e;
        }
    }

    private Prompt prompt() {
        byte[] piped = piped();
        boolean given = !text.isBlank() && !text.equals("-");
        String words = given
                ? text
                : new String(piped, UTF_8).replaceFirst("^\uFEFF", "").strip();
        if (words.isEmpty()) {
            throw new UsageException("Say what to do: rowbot run \"MESSAGE\", or pipe the message in.");
        }
        try {
            Prompt prompt =
                    given && piped.length > 0 ? Prompt.of(words).attach("piped input", piped) : Prompt.of(words);
            for (Path file : attachments) {
                prompt = prompt.attach(file);
            }
            return prompt;
        } catch (RowbotException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    private byte[] piped() {
        Invocation invocation = injector.getInstance(Invocation.class);
        if (invocation.inputIsPiped().getAsBoolean()) {
            var read = new StopSignal();
            var reminder = new Thread(() -> {
                if (!read.await(SILENT_INPUT)) {
                    console.note("Waiting for the piped input to end. If there is none, add </dev/null.");
                }
            });
            reminder.start();
            try {
                byte[] bytes = invocation.in().readNBytes(Prompt.LARGEST_ATTACHMENT + 1);
                if (bytes.length > Prompt.LARGEST_ATTACHMENT) {
                    throw new UsageException(
                            "The piped input is over 100 MB. Put it in the workspace, and name it in the message.");
                }
                return bytes;
            } catch (IOException e) {
                throw new RowbotException(
                        "Cannot read the piped input (" + e.getMessage() + "). If there is none, add </dev/null.", e);
            } finally {
                read.stop();
            }
        }
        return new byte[0];
    }
}
