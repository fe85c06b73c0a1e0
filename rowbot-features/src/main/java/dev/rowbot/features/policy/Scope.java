package dev.rowbot.features.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The variables that a script has set so far, and its working folder.
 *
 * @param variables those that are missing are inherited, and unknown
 */
record Scope(Map<String, Value> variables) {
    /** The working folder, under a name that no script can assign to. */
    static final String FOLDER = ".";

    private static final int MAX_VARIABLES = 500;

    Value get(String name) {
        return variables.getOrDefault(name, Value.UNKNOWN);
    }

    /** Whether the script may have set it. */
    boolean has(String name) {
        return variables.containsKey(name) || variables.size() >= MAX_VARIABLES;
    }

    Value folder() {
        return get(FOLDER);
    }

    Scope with(String name, Value value) {
        if (!variables.containsKey(name) && variables.size() >= MAX_VARIABLES) {
            return this;
        }
        Map<String, Value> changed = new HashMap<>(variables);
        changed.put(name, value.forms().isEmpty() ? Value.of("") : value);
        return new Scope(changed);
    }

    /** Binds {@code $0} and what follows it. */
    Scope withArguments(List<Value> arguments) {
        Scope bound = this;
        Value spread = Value.NOTHING;
        for (int at = 0; at <= 9; at++) {
            Value argument = at < arguments.size() ? arguments.get(at) : Value.of("");
            if (argument.spreads() || !spread.forms().isEmpty()) {
                spread = Value.anyOf(Stream.concat(
                                Stream.of(spread, argument), arguments.stream().skip(at))
                        .toList());
                argument = spread;
            }
            bound = bound.with(String.valueOf(at), argument);
        }
        Value all = Value.anyOf(arguments.stream()
                .skip(arguments.isEmpty() || arguments.get(0).spreads() ? 0 : 1)
                .toList());
        return bound.with("@", all).with("*", all);
    }

    /** The state after either of two ways through a script. */
    Scope or(Scope other) {
        return combine(other, Value::or);
    }

    /** Gives up on whatever differs, so that the passes over a loop come to an end. */
    Scope widenedTo(Scope other) {
        return combine(other, (before, after) -> before.or(after).equals(before) ? before : Value.UNKNOWN.several());
    }

    private Scope combine(Scope other, BiFunction<Value, Value, Value> both) {
        if (equals(other)) {
            return this;
        }
        Map<String, Value> all = new HashMap<>(variables);
        all.putAll(other.variables);
        all.replaceAll((name, value) -> both.apply(get(name), other.get(name)));
        return new Scope(all);
    }
}
