package dev.rowbot.adapters.models;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.model.ModelException;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.ports.model.Model;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The providers that an environment sets up, and their models by {@code provider:name}. Thread-safe. */
public final class Providers {
    /** A provider that rowbot knows. {@code keyVariable} is empty if it needs no key, and then so is {@code usualModel}. */
    public record Choice(String provider, String keyVariable, String usualModel) {}

    private static final Choice GEMINI = new Choice("gemini", "GEMINI_API_KEY", "gemini-flash-latest");
    private static final Choice OPENROUTER = new Choice("openrouter", "OPENROUTER_API_KEY", "openrouter/auto");

    /** In the order in which {@link #usualModel()} prefers them. */
    public static final List<Choice> CHOICES = List.of(
            new Choice("openai", OpenAi.KEY, "gpt-5"),
            new Choice("anthropic", Anthropic.KEY, "claude-sonnet-5-5"),
            GEMINI,
            OPENROUTER,
            new Choice("ollama", "", ""));

    private final Environment environment;
    private final UnaryOperator<Provider> tuning;
    private final Map<String, Model> models = new ConcurrentHashMap<>();

    private Providers(Environment environment, UnaryOperator<Provider> tuning) {
        this.environment = environment;
        this.tuning = tuning;
    }

    /** The variables that hold the providers' keys. */
    public static List<String> keyVariables() {
        return CHOICES.stream()
                .map(Choice::keyVariable)
                .filter(variable -> !variable.isEmpty())
                .toList();
    }

    /** Takes keys, addresses and proxies from these variables, such as {@link System#getenv()}. */
    public static Providers from(Map<String, String> environment) {
        return new Providers(new Environment(environment), UnaryOperator.identity());
    }

    /** Returns the same providers, each passed through {@code tuning}. */
    public Providers tuned(UnaryOperator<Provider> tuning) {
        return new Providers(environment, tuning);
    }

    /**
     * Returns the model called {@code provider:name}, the same instance each time, without connecting.
     *
     * @throws RowbotException if the name is malformed, or the provider unknown or without its key
     */
    public Model model(String name) {
        String[] parts = name.strip().split(":", 2);
        if (parts.length < 2) {
            throw new RowbotException("The model \"" + Texts.visible(name) + "\" names no provider. " + howToName());
        }
        return models.computeIfAbsent(name, unused -> provider(parts[0]).model(parts[1]));
    }

    /** Returns the provider called {@code name}, or throws as {@link #model} does. */
    public Provider provider(String name) {
        return tuning.apply(
                switch (name.strip().toLowerCase(Locale.ROOT)) {
                    case "openai" -> OpenAi.provider(environment);
                    case "anthropic" -> Anthropic.provider(environment);
                    case "ollama" -> Ollama.provider(environment);
                    case "gemini" -> hosted(GEMINI, "https://generativelanguage.googleapis.com/v1beta/openai");
                    case "openrouter" -> hosted(OPENROUTER, "https://openrouter.ai/api/v1");
                    default ->
                        throw new RowbotException(
                                "There is no model provider called \"" + Texts.visible(name) + "\". " + howToName());
                });
    }

    /**
     * Names a model for a user who has chosen none: the usual one of the first provider whose key is set, else the first
     * that the server at {@code OPENAI_BASE_URL} lists, else the first that Ollama lists. Only the last two connect.
     */
    public Optional<String> usualModel() {
        for (Choice choice : CHOICES) {
            if (environment.has(choice.keyVariable())) {
                return Optional.of(choice.provider() + ":" + choice.usualModel());
            }
        }
        Optional<String> compatible = environment.has(OpenAi.BASE_URL) ? firstListed("openai") : Optional.empty();
        return compatible.or(() -> firstListed("ollama"));
    }

    /** The providers worth asking for their models: those with a key or an address, and Ollama. */
    public List<Choice> configured() {
        return CHOICES.stream()
                .filter(choice -> choice.keyVariable().isEmpty()
                        || environment.has(
                                choice.keyVariable(), choice.keyVariable().replace("API_KEY", "BASE_URL")))
                .toList();
    }

    private Optional<String> firstListed(String provider) {
        try {
            return provider(provider).models().stream().findFirst().map(model -> provider + ":" + model);
        } catch (ModelException notRunning) {
            return Optional.empty();
        }
    }

    private Provider hosted(Choice choice, String url) {
        String key = Endpoint.requiredKey(environment, choice.keyVariable());
        return new Provider(
                choice.provider(),
                new Endpoint(url, "The base URL", key, choice.keyVariable(), environment),
                new ChatFormat());
    }

    private static String howToName() {
        return "Write PROVIDER:NAME, as in openai:gpt-5. The providers are "
                + CHOICES.stream().map(Choice::provider).collect(Collectors.joining(", ")) + ".";
    }
}
