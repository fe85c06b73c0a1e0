package dev.rowbot.cli.session;

import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.cli.view.Lines;
import dev.rowbot.cli.view.StepView;
import dev.rowbot.cli.view.Transcript;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.domain.list.Lists;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.ports.store.Mail;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a turn is doing right now: its latest steps, their output, its clock and the messages queued for it. */
final class Activity {
    private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
    private static final int STEPS_SHOWN = 4;
    private static final int OUTPUT_LINES = 4;

    private final Map<String, String> output = new HashMap<>();
    private final Map<String, Step> ofChildren = new LinkedHashMap<>();
    private List<Event.MessageAdded> queued = List.of();
    private String notice = "";

    /** Takes an entry of the conversation, a step of a child agent, or progress from either. */
    void hear(Object news) {
        if (news instanceof Progress.Output latest) {
            output.put(latest.call(), Texts.tail(latest.text(), 2_000));
        } else if (news instanceof Progress.Notice said) {
            notice = said.text();
        } else if (news instanceof Step step) {
            ofChildren.compute(step.id(), (id, earlier) -> step.status() == StepStatus.RUNNING ? step : null);
        } else if (news instanceof Entry entry) {
            notice = "";
            if (entry.event() instanceof Event.CallFinished finished) {
                output.remove(finished.call());
            } else if (entry.event() instanceof Event.TurnEnded) {
                output.clear();
                ofChildren.clear();
            }
        }
    }

    void queued(List<Mail> inbox) {
        queued = inbox.stream()
                .flatMap(mail -> mail.event() instanceof Event.MessageAdded added ? Stream.of(added) : Stream.empty())
                .toList();
    }

    /** {@code doing} names the work under way, if there is any. */
    Block of(Transcript transcript, Optional<String> doing, Instant now) {
        return lines -> {
            boolean starting = doing.isPresent() && !transcript.isRunning() && !transcript.isWaiting();
            if (starting) {
                queued.forEach(message -> transcript.message(message).drawOn(lines));
            }
            doing.ifPresent(words -> drawWork(words, transcript, now, lines));
            if (!starting) {
                queued.forEach(message -> lines.single(Ink.FAINT.on("  Queued: " + message.text())));
            }
        };
    }

    private void drawWork(String doing, Transcript transcript, Instant now, Lines lines) {
        lines.blank();
        if (transcript.isRunning()) {
            transcript.latestSteps(STEPS_SHOWN).forEach(step -> draw(step, lines));
            ofChildren.values().forEach(step -> lines.beside(Ink.FAINT.on("  ↳ "), inner -> draw(step, inner)));
        }
        if (!notice.isEmpty()) {
            lines.text(Ink.WARNING.on(notice));
        }
        String clock = transcript.isRunning() ? " · " + Durations.brief(transcript.worked(now)) : "";
        char turning = SPINNER.charAt((int) (now.toEpochMilli() / 100 % SPINNER.length()));
        lines.single(Ink.join(Ink.ACCENT.on(turning + " "), Ink.PLAIN.on(doing), Ink.FAINT.on(clock + " · Esc stops")));
    }

    private void draw(Step step, Lines lines) {
        lines.single(StepView.line(step));
        List<String> latest = output.getOrDefault(step.id(), "").lines().toList();
        Lists.last(latest, OUTPUT_LINES).forEach(line -> lines.single(Ink.FAINT.on("  ┆ " + line)));
    }
}
