package dev.rowbot.adapters.models;

import dev.rowbot.adapters.models.HistoryEncoder.Detail;
import dev.rowbot.adapters.models.HistoryEncoder.Replay;
import dev.rowbot.domain.model.Message;
import dev.rowbot.domain.model.ModelRequest;
import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.ports.model.Model;
import dev.rowbot.ports.time.StopSignal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A model behind an HTTP API. Servers differ in what they accept, and say so only by rejecting a request. So a rejected
 * request is sent again without the part at fault, and what then worked is remembered.
 */
final class RemoteModel implements Model {
    private final Provider provider;
    private final String model;
    private final ModelTraits traits;
    private final String origin;
    private final HistoryEncoder history;
    private final ToolEncoder tools;
    private final Set<String> rejectedExtras = ConcurrentHashMap.newKeySet();

    private volatile List<String> lowEfforts;
    private volatile int contextWindow;
    private volatile @Nullable Boolean seesImages;

    RemoteModel(Provider provider, String model) {
        this.provider = provider;
        this.model = model;
        this.traits = new ModelTraits(model);
        this.origin = provider.format().name() + ":" + model;
        this.history = new HistoryEncoder(provider.format(), origin);
        this.tools = new ToolEncoder(provider.format());
        this.lowEfforts = provider.format().lowEfforts(traits);
        this.contextWindow = provider.contextWindow(traits);
    }

    @Override
    public String name() {
        return provider.name() + ":" + model;
    }

    @Override
    public int contextWindow() {
        return contextWindow;
    }

    @Override
    public boolean seesImages() {
        Boolean known = seesImages;
        if (known == null) {
            known = provider.seesImages(model).orElse(traits.seesImages());
            seesImages = known;
        }
        return known;
    }

    @Override
    public Reply reply(ModelRequest request, Consumer<String> text, StopSignal stop) {
        var attempt = new Attempt(request);
        while (true) {
            try {
                Reply reply = attempt.send(text, stop);
                attempt.remember();
                return reply;
            } catch (Rejection rejection) {
                if (!attempt.giveWay(rejection)) {
                    rejection.contextWindow().ifPresent(tokens -> contextWindow = tokens);
                    throw rejection.explain(provider.endpoint(), "the model " + Texts.visible(model));
                }
            }
        }
    }

    @Override
    public String toString() {
        return name();
    }

    /** A request, and what is still in it. Each {@link #giveWay} takes something out, so the attempts come to an end. */
    private final class Attempt {
        private final ModelRequest request;
        private final Map<String, Object> extras = provider.format().extras();
        private final Set<String> droppedExtras = new HashSet<>(rejectedExtras);
        private final boolean lowest;
        private List<String> efforts;
        private boolean images = true;
        private Replay replay;
        private boolean historyAtFault;
        private boolean blind = Boolean.FALSE.equals(seesImages);
        private boolean spoke;

        Attempt(ModelRequest request) {
            this.request = request;
            this.lowest = request.effort() == ModelRequest.Effort.LOWEST;
            this.efforts = lowest ? lowEfforts : List.of();
            // Some providers reject calls and results in a request that offers no tools.
            this.replay = request.tools().isEmpty() ? Replay.TEXT : Replay.REASONING;
        }

        Reply send(Consumer<String> text, StopSignal stop) {
            Format format = provider.format();
            Map<String, Object> settings = Json.object("model", model, "stream", true);
            settings.putAll(format.settings(efforts.isEmpty() ? null : efforts.get(0)));
            extras.keySet().removeAll(droppedExtras);
            settings.putAll(extras);

            Body body = new Body().open("{").items(Json.inside(settings));
            tools.write(body, request.tools());
            var detail = new Detail(images && !blind, replay);
            format.writePrompt(body, request.system(), history.encode(request.messages(), detail));
            Consumer<String> noted = piece -> {
                spoke = true;
                text.accept(piece);
            };
            return provider.exchange().run(body.close("}"), draft -> format.decoder(draft, origin), noted, stop);
        }

        /** Takes out what the server objects to, and says whether there was anything to take. */
        boolean giveWay(Rejection rejection) {
            if (spoke) {
                return false;
            }
            if (images && !blind && rejection.blamesImages() && holdsImages()) {
                images = false;
                blind = rejection.saysModelIsBlind();
                return true;
            }
            if (replay != Replay.TEXT && rejection.blamesHistory() && holdsReplies(reply -> true)) {
                // Signed reasoning is bound to the history before it, so compaction alone can bring this about.
                boolean reasoned = replay == Replay.REASONING && holdsReplies(reply -> reply.providerData() != null);
                replay = reasoned ? Replay.CALLS : Replay.TEXT;
                historyAtFault = true;
                return true;
            }
            if (!rejection.blamesRequest()) {
                return false;
            }
            for (String extra : extras.keySet()) {
                if (rejection.names(extra)) {
                    return droppedExtras.add(extra);
                }
            }
            if (efforts.isEmpty()) {
                return false;
            }
            efforts = efforts.subList(1, efforts.size());
            return true;
        }

        void remember() {
            rejectedExtras.addAll(droppedExtras);
            if (lowest) {
                lowEfforts = efforts;
            }
            if (blind) {
                seesImages = false;
            }
            if (!images || historyAtFault) {
                var detail = new Detail(images, historyAtFault ? replay : Replay.REASONING);
                history.limitUpTo(request.messages().get(request.messages().size() - 1), detail);
            }
        }

        private boolean holdsReplies(Predicate<Message.Assistant> test) {
            return request.messages().stream()
                    .anyMatch(message -> message instanceof Message.Assistant reply && test.test(reply));
        }

        private boolean holdsImages() {
            return request.messages().stream()
                    .anyMatch(message -> !message.images().isEmpty());
        }
    }
}
