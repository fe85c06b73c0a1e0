package dev.rowbot.cli.session;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.cli.feature.CurrentConversation;
import dev.rowbot.cli.feature.Faults;
import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.ReplyView;
import dev.rowbot.cli.view.Transcript;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Listener;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.ports.store.ConversationStore;
import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Keeps up with one conversation, whichever thread or process works on it. Only {@link #hasNews} is thread-safe. */
@Singleton
final class Follower {
    /** From here on, laying a log out is worth a second core. */
    private static final int MANY_BLOCKS = 200;

    private record Task(String conversation, String doing, CompletableFuture<String> words) {}

    private final Rowbot rowbot;
    private final ShownJobs jobs;
    private final CurrentConversation current;

    private final List<Task> tasks = new ArrayList<>();
    private volatile Queue<Object> news = new ConcurrentLinkedQueue<>();
    private Registration listening = () -> {};
    private Transcript transcript = new Transcript();
    private Activity activity = new Activity();
    private @Nullable ReplyView reply;
    /** Until the next entry, any text that streams in lacks its start, so its reply is shown only once it is whole. */
    private boolean joinedMidway;

    private boolean busyElsewhere;
    private long proceededAt;

    @Inject
    Follower(Rowbot rowbot, ShownJobs jobs, CurrentConversation current) {
        this.rowbot = rowbot;
        this.jobs = jobs;
        this.current = current;
    }

    /** Turns to {@code conversation}, and returns the lines of what has happened in it so far. */
    List<AttributedString> follow(Conversation conversation, int width) {
        listening.close();
        Queue<Object> heard = new ConcurrentLinkedQueue<>();
        news = heard;
        listening = conversation.listen(into(heard, conversation.id()));
        transcript = new Transcript(jobs::describe).live();
        activity = new Activity();
        reply = null;
        joinedMidway = true;
        proceededAt = 0;
        jobs.forget();
        List<Block> blocks = new ArrayList<>(transcript.replay(conversation.entries(0)));
        if (transcript.isRunning() && !rowbot.store().conversations().isLeased(conversation.id())) {
            blocks.add(Transcript.note("This turn was cut off. /continue goes on with it."));
        }
        return (blocks.size() > MANY_BLOCKS ? blocks.parallelStream() : blocks.stream())
                .flatMap(block -> block.lines(width).stream())
                .toList();
    }

    /** Hears the conversation's own entries and text, and of its child agents only the steps and their progress. */
    private static Listener into(Queue<Object> heard, String followed) {
        return new Listener() {
            @Override
            public void onEntry(String id, Entry entry) {
                if (id.equals(followed)) {
                    heard.add(entry);
                }
            }

            @Override
            public void onStep(String id, Step step) {
                if (!id.equals(followed)) {
                    heard.add(step);
                }
            }

            @Override
            public void onProgress(String id, Progress progress) {
                if (id.equals(followed) || !(progress instanceof Progress.Text)) {
                    heard.add(progress);
                }
            }
        };
    }

    void work(Supplier<Turn> turn) {
        start("Working", () -> {
            Turn unused = turn.get();
            return "";
        });
    }

    /** Runs {@code task} on a thread of its own. The engine lets only one of them work on a conversation at a time. */
    void start(String doing, Supplier<String> task) {
        CompletableFuture<String> words = CompletableFuture.supplyAsync(
                        task, work -> new Thread(work, "rowbot-turn").start())
                .exceptionally(fault -> Faults.explained(requireNonNullElse(fault.getCause(), fault))
                        .getMessage());
        tasks.add(new Task(conversation().id(), doing, words));
    }

    /** Stops whatever runs or waits in the conversation, and says whether there was anything. */
    boolean stop() {
        if (isIdle()) {
            return false;
        }
        conversation().stop();
        return true;
    }

    boolean hasNews() {
        return news.stream().anyMatch(item -> !(item instanceof Progress));
    }

    /**
     * Returns the lines that have become final since the last call.
     *
     * @param look whether to read the store too
     * @param drawn is told of each card among those lines
     */
    List<AttributedString> advance(boolean look, int width, Consumer<Approval> drawn) {
        List<Task> finished =
                tasks.stream().filter(task -> task.words().isDone()).toList();
        boolean readsStore = look || !finished.isEmpty();
        // Read before the news is drained, so that an entry never overtakes the streamed text that it completes.
        List<Entry> stored = readsStore ? conversation().entries(transcript.number()) : List.of();
        List<AttributedString> lines = new ArrayList<>();
        for (Object item = news.poll(); item != null; item = news.poll()) {
            if (item instanceof Entry entry) {
                withMissed(entry).forEach(next -> add(next, width, lines, drawn));
            } else if (item instanceof Progress.Text piece && !joinedMidway) {
                reply = reply == null ? new ReplyView() : reply;
                reply.append(piece.text());
            } else {
                activity.hear(item);
            }
        }
        stored.forEach(entry -> add(entry, width, lines, drawn));
        if (reply != null) {
            lines.addAll(reply.settled(width));
        }
        tasks.removeAll(finished);
        finished.stream()
                .map(task -> task.words().join())
                .filter(words -> !words.isEmpty())
                .forEach(words -> lines.addAll(Transcript.note(words).lines(width)));
        if (readsStore) {
            lookAround();
            jobs.endings().forEach(block -> lines.addAll(block.lines(width)));
        }
        return lines;
    }

    /** The part of a streaming reply that may still change. */
    List<AttributedString> unsettled() {
        return reply == null ? List.of() : reply.unsettled();
    }

    Block activity() {
        Optional<String> doing = ownTask()
                .map(Task::doing)
                .or(() -> Optional.of("Working in another process").filter(words -> busyElsewhere));
        return activity.of(transcript, doing, rowbot.time().now());
    }

    boolean isWorking() {
        return ownTask().isPresent() || busyElsewhere;
    }

    boolean isIdle() {
        return !isWorking() && !transcript.isWaiting();
    }

    Transcript transcript() {
        return transcript;
    }

    /** The entry, after any earlier ones that another process wrote unheard. */
    private List<Entry> withMissed(Entry entry) {
        if (entry.number() <= transcript.number() + 1) {
            return List.of(entry);
        }
        return conversation().entries(transcript.number()).stream()
                .filter(missed -> missed.number() <= entry.number())
                .toList();
    }

    private void add(Entry entry, int width, List<AttributedString> lines, Consumer<Approval> drawn) {
        if (entry.number() != transcript.number() + 1) {
            return;
        }
        joinedMidway = false;
        Optional<Block> block = transcript.add(entry);
        activity.hear(entry);
        if (reply != null && entry.event() instanceof Event.ModelReplied replied) {
            lines.addAll(reply.restOf(replied.text(), width));
            reply = null;
        } else {
            block.ifPresent(shown -> lines.addAll(shown.lines(width)));
        }
        if (entry.event() instanceof Event.ApprovalAsked asked) {
            drawn.accept(asked.approval());
        }
    }

    private void lookAround() {
        Conversation conversation = conversation();
        ConversationStore store = rowbot.store().conversations();
        busyElsewhere = ownTask().isEmpty() && transcript.isRunning() && store.isLeased(conversation.id());
        activity.queued(store.inbox(conversation.id()));
        var noWaiting = new StopSignal();
        noWaiting.stop();
        // Once for each pause, since a turn that cannot go on here would otherwise be tried for ever.
        if (transcript.isWaiting()
                && ownTask().isEmpty()
                && proceededAt != transcript.number()
                && conversation.awaitAnswer(noWaiting)) {
            proceededAt = transcript.number();
            work(conversation::proceed);
        }
    }

    private Optional<Task> ownTask() {
        return tasks.stream()
                .filter(task -> task.conversation().equals(conversation().id()))
                .findFirst();
    }

    private Conversation conversation() {
        return current.get().orElseThrow();
    }
}
