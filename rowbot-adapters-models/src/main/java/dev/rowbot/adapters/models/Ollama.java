package dev.rowbot.adapters.models;

import dev.rowbot.domain.model.ModelException;
import dev.rowbot.ports.model.Model;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Models that an Ollama server runs. */
public final class Ollama {
    private static final String HOST = "OLLAMA_HOST";
    private static final String KEY = "OLLAMA_API_KEY";
    /** The server's setting decides, not the model; and it drops what does not fit without a word. */
    private static final int USUAL_WINDOW = 32_768;

    private Ollama() {}

    /** Returns a model of the server at {@code OLLAMA_HOST}, or else of the one on this computer. */
    public static Model fromEnvironment(String model) {
        return provider(new Environment(System.getenv())).model(model);
    }

    /** The server at {@code host}, written in any way that {@code OLLAMA_HOST} allows. */
    public static Provider at(String host) {
        return at(host, new Environment(System.getenv()));
    }

    /** The context window with which {@code server} is running {@code model} now. Empty if it is not, or does not say. */
    public static OptionalInt loadedWindow(Provider server, String model) {
        return ask(server.http(), "/api/ps", null).get("models").items().stream()
                .filter(loaded -> List.of(model, model + ":latest")
                        .contains(loaded.get("name").text()))
                .mapToInt(loaded -> (int) loaded.get("context_length").number())
                .filter(tokens -> tokens > 0)
                .findFirst();
    }

    static Provider provider(Environment environment) {
        return at(environment.get(HOST), environment);
    }

    private static Provider at(String host, Environment environment) {
        var endpoint = new Endpoint(url(host.strip()), HOST, environment.get(KEY), KEY, environment);
        String window = environment.get("OLLAMA_CONTEXT_LENGTH");
        return new Provider("ollama", endpoint, new ChatFormat("/v1", List.of("none", "low")))
                .withSight(Ollama::seesImages)
                .withContextWindow(window.matches("[1-9]\\d{0,8}") ? Integer.parseInt(window) : USUAL_WINDOW);
    }

    private static String url(String host) {
        String url = host.replaceFirst("(/v1)?/*$", "");
        if (!url.contains("://")) {
            url = "http://" + (url.matches(".*:\\d+(/.*)?") ? url : url.replaceFirst("/|$", ":11434$0"));
        }
        // The same variable tells the server where to listen, so it often names every interface, or none.
        return url.replaceFirst("//(0\\.0\\.0\\.0)?(?=:|$)", "//127.0.0.1");
    }

    private static Optional<Boolean> seesImages(Http http, String model) {
        Body question = new Body().open(Json.write(Json.object("model", model)));
        Json capabilities = ask(http, "/api/show", question).get("capabilities");
        return capabilities.present()
                ? Optional.of(capabilities.items().stream()
                        .anyMatch(item -> item.text().equals("vision")))
                : Optional.empty();
    }

    private static Json ask(Http http, String path, @Nullable Body body) {
        try {
            return http.lookUp(path, body);
        } catch (ModelException | Rejection e) {
            return Json.ABSENT; // A request for a reply reports what is wrong with the server.
        }
    }
}
