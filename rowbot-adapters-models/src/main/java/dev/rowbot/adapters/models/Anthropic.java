package dev.rowbot.adapters.models;

import dev.rowbot.ports.model.Model;

/** Anthropic's models, through the Messages API with prompt caching. */
public final class Anthropic {
    static final String KEY = "ANTHROPIC_API_KEY";
    private static final String BASE_URL = "ANTHROPIC_BASE_URL";
    private static final String API = "https://api.anthropic.com";

    private Anthropic() {}

    /**
     * Returns a model, with the key in {@code ANTHROPIC_API_KEY}. If {@code ANTHROPIC_BASE_URL} is set, requests go there,
     * and the key is optional.
     *
     * @throws RowbotException if the key is missing or the address malformed
     */
    public static Model fromEnvironment(String model) {
        return provider(new Environment(System.getenv())).model(model);
    }

    /** Anthropic itself. */
    public static Provider withKey(String key) {
        return compatible(API, key);
    }

    /** A server that speaks the Messages API. Its address may end in {@code /v1} or not, and the key may be empty. */
    public static Provider compatible(String baseUrl, String key) {
        return at(Endpoint.given(root(baseUrl), key));
    }

    static Provider provider(Environment environment) {
        return at(
                environment.has(BASE_URL)
                        ? new Endpoint(
                                root(environment.get(BASE_URL)), BASE_URL, environment.get(KEY), KEY, environment)
                        : new Endpoint(API, BASE_URL, Endpoint.requiredKey(environment, KEY), KEY, environment));
    }

    private static Provider at(Endpoint endpoint) {
        return new Provider("anthropic", endpoint, new MessagesFormat());
    }

    private static String root(String url) {
        return url.strip().replaceFirst("/v1(/messages)?/*$", "");
    }
}
