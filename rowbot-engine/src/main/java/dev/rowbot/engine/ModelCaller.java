package dev.rowbot.engine;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.conversation.Call;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.model.Message;
import dev.rowbot.domain.model.ModelException;
import dev.rowbot.domain.model.ModelRequest;
import dev.rowbot.domain.model.ProviderData;
import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.model.Usage;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.ports.model.Model;
import dev.rowbot.ports.time.StopSignal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Makes a turn's requests: streams and stores the replies, and tries again when the provider is busy. */
final class ModelCaller {
    private static final int RETRIES = 4;
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    private final Scope scope;
    private final Model model;

    ModelCaller(Scope scope) {
        this.scope = scope;
        this.model = scope.engine.model(scope.setup());
    }

    int contextWindow() {
        return model.contextWindow();
    }

    /** Asks, and stores the reply. If it breaks off, the words that were shown are stored all the same. */
    Reply reply(ModelRequest request, StopSignal stop) {
        return reply(request, true, stop);
    }

    /** The same for a reply that ends the turn, whose calls are dropped. */
    void lastWords(ModelRequest request, StopSignal stop) {
        reply(request, false, stop);
    }

    private Reply reply(ModelRequest request, boolean takeCalls, StopSignal stop) {
        var shown = new ShownText();
        Reply reply;
        try {
            reply = retrying(request, shown, shown::isEmpty, stop);
        } catch (RuntimeException e) {
            if (!shown.isEmpty()) {
                scope.journal.append(
                        new Event.ModelReplied(scope.clean(shown.all.toString()), List.of(), null, Usage.NONE));
            }
            throw e;
        }
        shown.flush();
        List<Call> calls = new ArrayList<>();
        if (takeCalls) {
            reply.calls().forEach(call -> calls.add(scope.store(Ids.call(), call)));
        }
        // The provider's own copy cannot be edited, so it goes if it holds a secret or a call that was dropped.
        ProviderData data = reply.providerData();
        boolean keep = data != null
                && calls.size() == reply.calls().size()
                && scope.mask().mask(data.json()).equals(data.json());
        scope.journal.append(
                new Event.ModelReplied(scope.clean(reply.text()), calls, keep ? data : null, reply.usage()));
        return reply;
    }

    /** Asks for text that is not part of the conversation. */
    String aside(String system, String question, StopSignal stop) {
        var request =
                new ModelRequest(system, List.of(), List.of(Message.User.of(question)), ModelRequest.Effort.LOWEST);
        Reply reply = retrying(request, text -> {}, () -> true, stop);
        scope.journal.append(new Event.TokensSpent(reply.usage()));
        return scope.clean(reply.text());
    }

    private Reply retrying(ModelRequest request, Consumer<String> text, BooleanSupplier nothingShown, StopSignal stop) {
        for (int retries = 0; ; retries++) {
            try {
                return once(request, text, stop);
            } catch (ModelException e) {
                boolean busy =
                        e.code() == ModelException.Code.RATE_LIMITED || e.code() == ModelException.Code.SERVER_ERROR;
                Duration wait = e.retryAfter().orElse(FIRST_WAIT.multipliedBy(1L << retries));
                if (!busy
                        || retries == RETRIES
                        || !nothingShown.getAsBoolean()
                        || wait.compareTo(LONGEST_WAIT) > 0
                        || stop.stopped()) {
                    throw e;
                }
                scope.journal.progress(new Progress.Notice(scope.clean(
                        e.getMessage() + " Trying again in " + Durations.brief(wait.plusMillis(999)) + ".")));
                try (var pause = new Deadline(stop, scope.engine.time, wait)) {
                    pause.await();
                }
                if (stop.stopped()) {
                    throw e;
                }
            }
        }
    }

    private Reply once(ModelRequest request, Consumer<String> text, StopSignal stop) {
        try {
            return requireNonNull(model.reply(request, text, stop), "it returned null");
        } catch (RowbotException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new RowbotException(
                    "The model " + model.name() + " failed with " + e + ". Resume the turn to try again.", e);
        }
    }

    /** Passes text on as it arrives, holding back what could be the start of a secret. */
    private final class ShownText implements Consumer<String> {
        private final StringBuilder all = new StringBuilder();
        private String held = "";

        @Override
        public void accept(String piece) {
            String masked = scope.mask().mask(held + piece);
            int safe = masked.length() - scope.mask().unfinished(masked);
            held = masked.substring(safe);
            show(masked.substring(0, safe));
        }

        void flush() {
            show(held);
        }

        boolean isEmpty() {
            return all.isEmpty();
        }

        private void show(String text) {
            if (!text.isEmpty()) {
                all.append(text);
                scope.journal.progress(new Progress.Text(text));
            }
        }
    }
}
