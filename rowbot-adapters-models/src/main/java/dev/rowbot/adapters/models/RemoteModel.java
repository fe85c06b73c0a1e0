package dev.rowbot.adapters.models;

import dev.rowbot.adapters.models.HistoryEncoder.Detail;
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
import org.jspecify.annotations.Nullable;

/**
 * A model behind an HTTP API. Servers differ in what they accept, and say so only by rejecting a request. So a rejected
 * request is sent again without the part at fault, and what then worked is remembered.
 */
final class RemoteModel implements Model {
    private static final String BLIND =
            "(not|n't|only) support|unsupported (content|input)|not a multi-?modal|no endpoints"
                    + "|unknown variant|missing data required";
    private static final String BAD_HISTORY =
            "signature|thinking.{0,20}block|encrypted.content|type 'reasoning'|reasoning_(content|details)"
                    + "|ids must be unique|duplicate|call.id|tool_use.id";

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
        private boolean calls = true;
        private boolean blind = Boolean.FALSE.equals(seesImages);
        private boolean spoke;

        Attempt(ModelRequest request) {
            this.request = request;
            this.lowest = request.effort() == ModelRequest.Effort.LOWEST;
            this.efforts = lowest ? lowEfforts : List.of();
        }

        Reply send(Consumer<String> text, StopSignal stop) {
            Format format = provider.format();
            Map<String, Object> settings = Json.object("model", model, "stream", true);
            settings.putAll(format.settings(traits, efforts.isEmpty() ? null : efforts.get(0)));
            extras.keySet().removeAll(droppedExtras);
            settings.putAll(extras);

            Body body = new Body().open("{").items(Json.inside(settings));
            tools.write(body, request.tools());
            // Some providers reject calls and results in a request that offers no tools.
            var detail = new Detail(images && !blind, calls && !request.tools().isEmpty());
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
                blind = rejection.mentions(BLIND);
                return true;
            }
            if (!rejection.blamesRequest()) {
                return false;
            }
            for (String extra : extras.keySet()) {
                if (rejection.mentions("\\b" + extra + "\\b")) {
                    return droppedExtras.add(extra);
                }
            }
            if (!efforts.isEmpty()) {
                efforts = efforts.subList(1, efforts.size());
                return true;
            }
            if (calls
                    && !request.tools().isEmpty()
                    && request.messages().size() > 1
                    && rejection.mentions(BAD_HISTORY)) {
                calls = false;
                return true;
            }
            return false;
        }

        void remember() {
            rejectedExtras.addAll(droppedExtras);
            if (lowest) {
                lowEfforts = efforts;
            }
            if (blind) {
                seesImages = false;
            }
            if (!images || !calls) {
                history.limitUpTo(request.messages().get(request.messages().size() - 1), new Detail(images, calls));
            }
        }

        private boolean holdsImages() {
            return request.messages().stream()
                    .anyMatch(message -> !HistoryEncoder.images(message).isEmpty());
        }
    }
}
