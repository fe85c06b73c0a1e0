package dev.rowbot.adapters.models;

import dev.rowbot.ports.model.Model;

/** OpenAI's models, and those of any server that speaks Chat Completions. */
public final class OpenAi {
    static final String KEY = "OPENAI_API_KEY";
    static final String BASE_URL = "OPENAI_BASE_URL";
    private static final String API = "https://api.openai.com/v1";

    private OpenAi() {}

    /**
     * Returns a model, with the key in {@code OPENAI_API_KEY}. If {@code OPENAI_BASE_URL} is set, that server is spoken to
     * in Chat Completions, and the key is optional.
     *
     * @throws RowbotException if the key is missing or the address malformed
     */
    public static Model fromEnvironment(String model) {
        return provider(new Environment(System.getenv())).model(model);
    }

    /** OpenAI itself, through the Responses API. */
    public static Provider withKey(String key) {
        return responses(API, key);
    }

    /** A server that speaks the Responses API below {@code baseUrl}. */
    public static Provider responses(String baseUrl, String key) {
        return new Provider("openai", Endpoint.given(baseUrl, key), new ResponsesFormat());
    }

    /** A server that speaks Chat Completions, at an address like {@code http://127.0.0.1:8080/v1}. The key may be empty. */
    public static Provider compatible(String baseUrl, String key) {
        return new Provider("openai", Endpoint.given(baseUrl, key), new ChatFormat());
    }

    static Provider provider(Environment environment) {
        if (environment.has(BASE_URL)) {
            String url = environment.get(BASE_URL).replaceFirst("/chat/completions/?$", "");
            return new Provider(
                    "openai", new Endpoint(url, BASE_URL, environment.get(KEY), KEY, environment), new ChatFormat());
        }
        String key = Endpoint.requiredKey(environment, KEY);
        return new Provider("openai", new Endpoint(API, BASE_URL, key, KEY, environment), new ResponsesFormat());
    }
}
