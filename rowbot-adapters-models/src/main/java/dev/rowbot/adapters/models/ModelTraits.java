package dev.rowbot.adapters.models;

import java.util.List;
import java.util.Locale;

/**
 * What a model's name says about it. These are first guesses: a server's errors correct the window, the effort and the
 * sight of images.
 */
final class ModelTraits {
    private final String name;

    /** Routers put the maker in front, as in {@code anthropic/claude-sonnet-4.5}. */
    ModelTraits(String model) {
        this.name = model.substring(model.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    }

    /** How many tokens a prompt may hold, or {@code otherwise} for a name that is not known. */
    int contextWindow(int otherwise) {
        if (is("gpt-4.1", "gemini-")) {
            return 1_000_000;
        } else if (is("gpt-4o", "gpt-4-turbo", "gpt-oss") || (is("gpt-5") && name.contains("-chat"))) {
            return 128_000;
        } else if (is("gpt-5", "gpt-6")) {
            return 272_000;
        } else if (is("claude-", "o1", "o3", "o4")) {
            return 200_000;
        }
        return otherwise;
    }

    boolean seesImages() {
        return !is("gpt-3.5", "gpt-oss", "o1-mini", "o3-mini", "deepseek-chat", "deepseek-reasoner");
    }

    /** OpenAI's words for little effort, lowest first, as far as they are worth trying. */
    List<String> reasoningEfforts() {
        if (is("gpt-3", "gpt-4")) {
            return List.of();
        } else if (is("gpt-5.", "gpt-6")) {
            return List.of("none", "low");
        }
        return is("gpt-5") ? List.of("minimal", "low") : List.of("low");
    }

    private boolean is(String... families) {
        for (String family : families) {
            if (name.startsWith(family)) {
                return true;
            }
        }
        return false;
    }
}
