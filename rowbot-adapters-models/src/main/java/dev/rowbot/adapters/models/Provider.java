package dev.rowbot.adapters.models;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.model.Model;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server that offers models. Immutable; it connects only when it or one of its models is asked something. */
public final class Provider {
    private static final int USUAL_WINDOW = 128_000;
    private static final Duration USUAL_IDLE = Duration.ofMinutes(10);

    /** Asks a server whether one of its models can see images. */
    interface Sight {
        Optional<Boolean> of(Http http, String model);
    }

    private final String name;
    private final Endpoint endpoint;
    private final Format format;
    private final Http http;
    private final @Nullable Sight sight;
    private final Duration idle;
    private final OptionalInt window;

    Provider(String name, Endpoint endpoint, Format format) {
        this(name, endpoint, format, null, USUAL_IDLE, OptionalInt.empty());
    }

    private Provider(
            String name, Endpoint endpoint, Format format, @Nullable Sight sight, Duration idle, OptionalInt window) {
        this.name = name;
        this.endpoint = endpoint;
        this.format = format;
        this.http = new Http(endpoint, format.headers(endpoint.key()));
        this.sight = sight;
        this.idle = idle;
        this.window = window;
    }

    /** The part of a model's name before the colon. */
    public String name() {
        return name;
    }

    /** The server's scheme, host and port. */
    public String address() {
        return endpoint.origin();
    }

    /** Returns the model that the server calls {@code model}. Keep it: it learns what its server accepts. */
    public Model model(String model) {
        if (model.isBlank()) {
            throw new RowbotException("The model has no name. Write it as " + name + ":NAME.");
        }
        return new RemoteModel(this, model.strip());
    }

    /**
     * Asks the server for its models, and returns those that can hold a conversation, in the server's order.
     *
     * @throws ModelException if the server is silent for five seconds, or refuses
     */
    public List<String> models() {
        try {
            return http.lookUp(format.modelsPath(), null).get("data").items().stream()
                    .map(model -> model.get("id").text().replaceFirst("^models/", ""))
                    .filter(id -> !id.isEmpty())
                    .filter(Pattern.compile(
                                    "embed|whisper|tts|dall-e|moderation|transcribe|realtime|rerank|minilm|bge-")
                            .asPredicate()
                            .negate())
                    .toList();
        } catch (Rejection rejection) {
            throw rejection.explain(endpoint, "the request for a list of models");
        }
    }

    /** Returns a provider whose requests fail after this long without a byte, rather than ten minutes. */
    public Provider withIdleTimeout(Duration timeout) {
        if (timeout.toMillis() <= 0) {
            throw new IllegalArgumentException("The idle timeout must be positive: " + timeout);
        }
        return new Provider(name, endpoint, format, sight, timeout, window);
    }

    /** Returns a provider whose models hold this many tokens, whatever their names suggest. */
    public Provider withContextWindow(int tokens) {
        if (tokens <= 0) {
            throw new IllegalArgumentException("The context window must be positive: " + tokens);
        }
        return new Provider(name, endpoint, format, sight, idle, OptionalInt.of(tokens));
    }

    Provider withSight(Sight question) {
        return new Provider(name, endpoint, format, question, idle, window);
    }

    Http http() {
        return http;
    }

    Endpoint endpoint() {
        return endpoint;
    }

    Format format() {
        return format;
    }

    Exchange exchange() {
        return new Exchange(http, http.prepare(format.path(), idle));
    }

    int contextWindow(ModelTraits traits) {
        return window.orElse(traits.contextWindow(USUAL_WINDOW));
    }

    Optional<Boolean> seesImages(String model) {
        return sight == null ? Optional.empty() : sight.of(http, model);
    }
}
