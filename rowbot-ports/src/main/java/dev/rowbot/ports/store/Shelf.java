package dev.rowbot.ports.store;

import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A feature's own durable records, as JSON text by key. Every process that shares the store sees the same ones. */
public interface Shelf {
    Optional<String> get(String key);

    /** The records whose keys start with {@code prefix}, in the order of their keys. */
    Map<String, String> list(String prefix);

    /** Stores {@code value} only if the record is still {@code expected}, and says whether it did. Null means no record. */
    boolean swap(String key, @Nullable String expected, @Nullable String value);

    /** Replaces a record with what {@code change} makes of it, which may be asked more than once. Returns the new one. */
    default Optional<String> update(String key, UnaryOperator<Optional<String>> change) {
        while (true) {
            Optional<String> before = get(key);
            Optional<String> after = change.apply(before);
            if (after.equals(before) || swap(key, before.orElse(null), after.orElse(null))) {
                return after;
            }
        }
    }

    default void put(String key, String value) {
        update(key, before -> Optional.of(value));
    }

    default void remove(String key) {
        update(key, before -> Optional.empty());
    }
}
