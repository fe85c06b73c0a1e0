package dev.rowbot.cli.view;

import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.approval.Clearance;
import dev.rowbot.domain.conversation.Author;
import dev.rowbot.domain.conversation.CallState;
import dev.rowbot.domain.conversation.ConversationState;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.list.Lists;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.tool.ToolResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Turns a conversation's log into what stays on the screen, so a reopened conversation looks as it did live. Not thread-safe. */
public final class Transcript {

    private static final int FOLDED_MESSAGE_LINES = 20;

    private final ConversationState state = new ConversationState();
    private final List<String> turnCalls = new ArrayList<>();
    private final Map<String, Approval> openCards = new LinkedHashMap<>();
    private final Function<String, Optional<String>> jobs;
    private boolean live;

    /** For a log that is only read: its jobs are shown by their ids. */
    public Transcript() {
        this(job -> Optional.empty());
    }

    /** @param jobs says how the job with an id stands */
    public Transcript(Function<String, Optional<String>> jobs) {
        this.jobs = jobs;
    }

    /** Takes the next entry, and returns what it adds to the screen. */
    public Optional<Block> add(Entry entry) {
        state.apply(entry);
        Event event = entry.event();
        if (event instanceof Event.TurnStarted) {
            turnCalls.clear();
        } else if (event instanceof Event.MessageAdded added && added.author() != Author.ROWBOT) {
            return Optional.of(message(added));
        } else if (event instanceof Event.ModelReplied replied) {
            replied.calls().forEach(call -> turnCalls.add(call.id()));
            return Optional.of(replied.text()).filter(text -> !text.isBlank()).map(ReplyView::of);
        } else if (event instanceof Event.ApprovalAsked asked) {
            openCards.put(asked.approval().call(), asked.approval());
            return Optional.of(CardView.brief(asked.approval()));
        } else if (event instanceof Event.CallDecided decided && openCards.remove(decided.call()) != null) {
            return Optional.of(outcome(decided.clearance()));
        } else if (event instanceof Event.CallFinished finished) {
            return receipts(finished.result());
        } else if (event instanceof Event.TurnEnded ended) {
            return Optional.of(ending(ended, latestSteps(Integer.MAX_VALUE), worked(entry.at())));
        } else if (event instanceof Event.Compacted) {
            return Optional.of(note("The earlier history was summarised to make room."));
        }
        return Optional.empty();
    }

    /** A remark of rowbot's own, set apart from the conversation. */
    public static Block note(String text) {
        return lines -> lines.blank().text(Ink.FAINT.on(text));
    }

    /** What stays in sight of a step or a job, with the files that it made. */
    public static Block receipt(List<Part> parts, List<String> files) {
        return lines -> lines.blank().hanging(Ink.FAINT.on("↳ "), inner -> {
            parts.forEach(part -> Parts.draw(part, Parts.WHOLE, inner));
            files.forEach(inner::saved);
        });
    }

    /** Takes a stored log, and returns what it shows.  */
    public List<Block> replay(List<Entry> entries) {
        List<Block> blocks = new ArrayList<>();
        entries.forEach(entry -> add(entry).ifPresent(blocks::add));

        return blocks;
    }

    /** The number of the last entry taken. */
    public long number() {
        return state.number();
    }

    /** Whether the log ends in the middle of a turn's work, as it also does after a crash. */
    public boolean isRunning() {
        return state.turn().filter(turn -> turn.status() == TurnStatus.RUNNING).isPresent();
    }

    public boolean isWaiting() {
        return state.turn().filter(turn -> turn.status() == TurnStatus.WAITING).isPresent();
    }

    /** The latest card, unless its outcome has been shown. */
    public Optional<Approval> lastCard() {
        return openCards.values().stream().reduce((earlier, later) -> later);
    }

    /** The last {@code count} steps of the latest turn. */
    public List<Step> latestSteps(int count) {
        return Lists.last(turnCalls, count).stream()
                .flatMap(call -> state.call(call).stream())
                .map(CallState::step)
                .toList();
    }

    /** How long the latest turn has worked, without its pauses. */
    public Duration worked(Instant now) {
        return state.turn().map(turn -> turn.worked(now)).orElse(Duration.ZERO);
    }

    /** For a live session: shows only the start of a very long message, and says how to open the steps. */
    public Transcript live() {
        live = true;
        return this;
    }

    public Block message(Event.MessageAdded added) {
        List<String> text = added.text().strip().lines().toList();
        int messageLines = live ? FOLDED_MESSAGE_LINES : text.size();
        String marker = added.author() == Author.OWNER ? "❯ " : Texts.word(added.author()) + " ❯ ";
        return lines -> lines.blank().hanging(Ink.ACCENT.on(marker), inner -> {
            text.stream().limit(messageLines).map(Ink.STRONG::on).forEach(inner::text);
            if (text.size() > messageLines) {
                inner.single(Ink.FAINT.on("… " + (text.size() - messageLines) + " more lines"));
            }
            added.attachments().forEach(attachment -> inner.single(Ink.FAINT.on("+ " + attachment.name())));
        });
    }

    private static Block outcome(Clearance clearance) {
        Clearance.Kind kind = clearance.kind();
        boolean approved = kind == Clearance.Kind.GIVEN;
        String words = kind == Clearance.Kind.WAITING ? "The action changed, so it asks again" : kind.label();
        return CardView.outcome(approved, words, clearance.by(), clearance.reason());
    }

    private Optional<Block> receipts(ToolResult result) {
        List<Part> receipts = result.receipts().stream()
                .map(part -> part.kind() == Part.Kind.JOB
                        ? jobs.apply(part.text()).map(Part::text).orElse(part)
                        : part)
                .toList();
        return receipts.isEmpty() && result.files().isEmpty()
                ? Optional.empty()
                : Optional.of(receipt(receipts, result.files()));
    }

    private Block ending(Event.TurnEnded ended, List<Step> steps, Duration took) {
        return lines -> {
            if (!steps.isEmpty()) {
                StepView.folded(steps, took, live ? " · /steps" : "").drawOn(lines);
            }
            if (ended.status() != TurnStatus.DONE) {
                Ink ink = ended.status() == TurnStatus.FAILED ? Ink.BAD : Ink.WARNING;
                String why =
                        ended.failure() == null ? "Stopped." : ended.failure().message();
                lines.blank().hanging(ink.on("■ "), inner -> inner.text(ink.on(why)));
            }
            if (live && ended.status() == TurnStatus.FAILED) {
                lines.text(Ink.FAINT.on("  /continue tries again."));
            }
        };
    }
}
