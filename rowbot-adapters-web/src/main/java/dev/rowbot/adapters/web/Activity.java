package dev.rowbot.adapters.web;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.Listener;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.workflow.WorkflowTools;
import dev.rowbot.ports.time.Background;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Runs the turns that devices start, and keeps what is never stored: a reply as it streams, and running calls' output. Thread-safe. */
final class Activity implements Listener {
    private final Map<String, Draft> drafts = new ConcurrentHashMap<>();
    private final Map<String, String> problems = new ConcurrentHashMap<>();
    private final AtomicLong changes = new AtomicLong();

    private volatile Object announcement = Map.of();

    private static final class Draft {
        final StringBuilder text = new StringBuilder();
        final Map<String, String> outputs = new HashMap<>();
        String notice = "";
        long entry;
        volatile long version;
    }

    /** Works on a thread of its own. A fault that keeps the turn from starting becomes the conversation's {@link #problem}. */
    void start(String conversation, Runnable work) {
        problems.remove(conversation);
        Thread thread = Background.threads("rowbot-turn").newThread(work);
        thread.setUncaughtExceptionHandler((failed, fault) -> problems.put(
                conversation, fault instanceof RowbotException ? fault.getMessage() : "Unexpected fault: " + fault));

        thread.start();
    }

    Optional<String> problem(String conversation) {
        return Optional.ofNullable(problems.get(conversation));
    }

    /** The latest message of a workflow to the devices. */
    Object announcement() {
        return announcement;
    }

    /** Changes whenever this process has moved the conversation on. */
    long version(String conversation) {
        Draft draft = drafts.get(conversation);
        return draft == null ? 0 : draft.version;
    }

    /** A reply is stored before this hears of it, so the text is left out once the log has a {@code reply} that is newer. */
    Object progress(String conversation, long reply) {
        Draft draft = drafts.getOrDefault(conversation, new Draft());
        String text;
        Map<String, Object> progress;
        synchronized (draft) {
            text = draft.entry < reply ? "" : draft.text.toString();
            progress = Json.object("text", text, "outputs", Map.copyOf(draft.outputs), "notice", draft.notice);
        }
        progress.put("nodes", Markdown.nodes(text));
        return progress;
    }

    @Override
    public void onEntry(String conversation, Entry entry) {
        Event event = entry.event();
        if (event instanceof Event.TurnStarted || event instanceof Event.TurnResumed) {
            problems.remove(conversation);
            drafts.put(conversation, new Draft());
        } else if (event instanceof Event.TurnEnded || event instanceof Event.TurnPaused) {
            drafts.remove(conversation);
        } else if (event instanceof Event.CallFinished finished
                && finished.result().facts().get(WorkflowTools.NOTICE) instanceof String text) {
            announcement = Json.object("conversation", conversation, "step", finished.call(), "text", text);
        }
        change(conversation, draft -> {
            draft.notice = "";
            draft.entry = entry.number();
            if (event instanceof Event.ModelReplied) {
                draft.text.setLength(0);
            } else if (event instanceof Event.CallFinished finished) {
                draft.outputs.remove(finished.call());
            }
        });
    }

    @Override
    public void onProgress(String conversation, Progress progress) {
        change(conversation, draft -> {
            if (progress instanceof Progress.Text piece) {
                draft.text.append(piece.text());
            } else if (progress instanceof Progress.Output output) {
                draft.outputs.put(output.call(), Texts.tail(output.text(), 2_000));
            } else if (progress instanceof Progress.Notice notice) {
                draft.notice = notice.text();
            }
        });
    }

    private void change(String conversation, Consumer<Draft> change) {
        Draft draft = drafts.get(conversation);
        if (draft != null) {
            synchronized (draft) {
                change.accept(draft);
                draft.version = changes.incrementAndGet();
            }
        }
    }
}
