package dev.rowbot.adapters.models;

import dev.rowbot.domain.web.Proxies;
import java.util.Map;

/** Environment variables, where a blank one counts as not set. */
final class Environment {
    private final Map<String, String> variables;

    Environment(Map<String, String> variables) {
        this.variables = Map.copyOf(variables);
    }

    /** The value of the first of {@code names} that is set, or an empty string. */
    String get(String... names) {
        for (String name : names) {
            String value = variables.getOrDefault(name, "").strip();
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }

    boolean has(String... names) {
        return !get(names).isEmpty();
    }

    Proxies proxies() {
        return new Proxies(variables);
    }
}
