package dev.rowbot.cli.run;

import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.cli.view.CardView;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.cli.view.StepView;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Listener;
import dev.rowbot.ports.time.Registration;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** A turn for people: the reply on standard output, and all that leads up to it on standard error. */
public final class TextReport implements Report, Listener {
    private final Console console;
    private final Screen screen;
    private final boolean streams;
    private final Set<String> announced = new HashSet<>();
    private @Nullable String conversation;
    private boolean inLine;
    private boolean streamed;
    private boolean typed;

    @Inject
    TextReport(Console console, Screen screen, Invocation invocation) {
        this.console = console;
        this.screen = screen;
        this.streams = invocation.outputIsTerminal();
    }

    @Override
    public synchronized Registration follow(Conversation root) {
        conversation = root.id();
        streamed = false;
        typed = OutputSchema.isAskedIn(root);
        return root.listen(this);
    }

    @Override
    public synchronized void onProgress(String id, Progress progress) {
        if (progress instanceof Progress.Notice notice) {
            console.note(notice.text());
        } else if (streams && !typed && progress instanceof Progress.Text piece && id.equals(conversation)) {
            console.out().print(Texts.visible(piece.text()));
            console.out().flush();
            inLine = !piece.text().endsWith("\n");
            streamed = true;
        }
    }

    @Override
    public synchronized void onEntry(String id, Entry entry) {
        if (id.equals(conversation) && entry.event() instanceof Event.TurnStarted started) {
            typed = OutputSchema.isAskedOf(started.setup());
        }
        if (entry.event() instanceof Event.ModelReplied replied && id.equals(conversation)) {
            endLine();
            if (!streams && !replied.calls().isEmpty() && !replied.text().isBlank()) {
                console.note(replied.text().strip());
            }
        }
    }

    @Override
    public synchronized void onStep(String id, Step step) {
        boolean starts = step.status() == StepStatus.RUNNING && announced.add(step.id());
        boolean news = step.status().finished() && (!announced.remove(step.id()) || step.status() != StepStatus.DONE);
        AttributedString indent = Ink.PLAIN.on(id.equals(conversation) ? "" : "  ");
        if (starts || news) {
            screen.note(lines -> lines.single(Ink.join(indent, StepView.line(step))));
        }
        if (news && (step.status() == StepStatus.FAILED || step.status() == StepStatus.REFUSED)) {
            step.output().strip().lines().limit(1).forEach(why -> console.note("  " + Texts.shortened(why, 200)));
        }
        if (step.result() != null) {
            step.result().receipts().forEach(receipt -> console.note("  " + receipt.text()));
            step.result()
                    .files()
                    .forEach(
                            file -> screen.note(lines -> lines.beside(Ink.PLAIN.on("  "), inner -> inner.saved(file))));
        }
    }

    /** Prints the reply, and what the user can do if the turn is not done. */
    @Override
    public synchronized void finish(Turn turn) {
        endLine();
        if (typed) {
            Optional.ofNullable(OutputSchema.resultOf(turn)).ifPresent(console::json);
        } else if (!streamed && !turn.reply().isBlank()) {
            console.print(turn.reply().stripTrailing());
        }
        turn.waitingApprovals().forEach(card -> announce(card, screen, console));
        if (turn.failure() != null) {
            console.note("rowbot: " + turn.failure().message());
        } else if (turn.status() == TurnStatus.INTERRUPTED) {
            console.note("Stopped.");
        }
        if (turn.status() == TurnStatus.BUDGET_SPENT) {
            console.note("To go on: rowbot run --conversation " + turn.conversation() + " \"Go on\"");
        } else if (turn.status() != TurnStatus.DONE) {
            console.note("To go on: rowbot resume " + turn.conversation());
        }
    }

    private void endLine() {
        if (inLine) {
            console.out().println();
            inLine = false;
        }
    }

    static void announce(Approval card, Screen screen, Console console) {
        screen.note(CardView.brief(card));
        console.note("┗ Waiting for: rowbot approvals approve " + card.id() + " (or deny)");
    }
}
