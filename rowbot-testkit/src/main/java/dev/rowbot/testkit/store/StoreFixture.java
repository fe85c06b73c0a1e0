package dev.rowbot.testkit.store;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Author;
import dev.rowbot.domain.conversation.ConversationInfo;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.ports.store.ConversationStore;
import dev.rowbot.ports.store.Lease;
import dev.rowbot.ports.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the store's contracts share: a way to connect, and sample values. */
abstract class StoreFixture {
    static final Instant START = Instant.parse("2030-01-01T09:00:00.123456789Z");

    /** Within one test, every call connects to the same storage, which starts empty. */
    abstract Store connect();

    final ConversationStore conversations() {
        return connect().conversations();
    }

    static ConversationInfo info(String id, @Nullable String parent) {
        return new ConversationInfo(id, parent, false, Map.of("tenant", "acme"), START);
    }

    static Event message(String text) {
        return new Event.MessageAdded(Author.OWNER, text, List.of());
    }

    static Entry entry(long number, Event event) {
        return new Entry(number, START.plusSeconds(number), event);
    }

    static Approval card(String id, String root, String source, Instant since) {
        return new Approval(
                id,
                root,
                source,
                "s_" + id,
                "refund",
                null,
                Action.of(Effect.PAY, "Refund A-17"),
                "It moves money.",
                ApprovalLevel.ASK,
                Map.of(),
                since);
    }

    /** Opens the conversation, and adds {@code events} to its log. */
    final void log(String id, Event... events) {
        ConversationStore conversations = connect().conversations();
        conversations.open(info(id, null));
        try (Lease lease = conversations.lease(id).orElseThrow()) {
            long last = conversations.read(id, 0).size();
            for (Event event : events) {
                lease.append(List.of(entry(++last, event)), List.of(), false);
            }
        }
    }

    /** Runs {@code attempt} on six connections at once, and returns what each got. */
    final <T> List<T> race(Function<Store, T> attempt) {
        List<Store> stores = Stream.generate(this::connect).limit(6).toList();
        var start = new CyclicBarrier(stores.size());
        ExecutorService threads = Executors.newFixedThreadPool(stores.size());
        try {
            List<Future<T>> attempts = new ArrayList<>();
            for (Store store : stores) {
                attempts.add(threads.submit(() -> {
                    start.await();
                    return attempt.apply(store);
                }));
            }
            List<T> results = new ArrayList<>();
            for (Future<T> result : attempts) {
                results.add(result.get());
            }
            return results;
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        } finally {
            threads.shutdownNow();
        }
    }
}
