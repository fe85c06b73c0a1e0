package dev.rowbot.engine;

import dev.rowbot.ports.store.Shelf;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A shelf of {@link MemoryStore}. */
final class MemoryShelf implements Shelf {
    private final TreeMap<String, String> records = new TreeMap<>();

    @Override
    public synchronized Optional<String> get(String key) {
        return Optional.ofNullable(records.get(key));
    }

    @Override
    public synchronized Map<String, String> list(String prefix) {
        return new LinkedHashMap<>(records.subMap(prefix, prefix + Character.MAX_VALUE));
    }

    @Override
    public synchronized boolean swap(String key, @Nullable String expected, @Nullable String value) {
        boolean unchanged = Objects.equals(records.get(key), expected);
        if (unchanged) {
            records.compute(key, (same, before) -> value);
        }
        return unchanged;
    }
}
