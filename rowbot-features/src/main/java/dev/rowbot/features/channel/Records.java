package dev.rowbot.features.channel;

import dev.rowbot.engine.json.Json;
import dev.rowbot.engine.json.RecordType;
import dev.rowbot.ports.channel.ChatApp;
import dev.rowbot.ports.store.Shelf;
import dev.rowbot.ports.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One kind of one channel's durable records. */
final class Records<R extends Record> {
    private static final String SHELF = "channels";

    private final Shelf shelf;
    private final String prefix;
    private final Class<R> type;

    Records(Store store, ChatApp app, String kind, Class<R> type) {
        this.shelf = store.shelf(SHELF);
        this.prefix = app.name() + "/" + kind + "/";
        this.type = type;
    }

    /** Removes every kind. */
    static void clear(Store store, ChatApp app) {
        Shelf shelf = store.shelf(SHELF);
        shelf.list(app.name() + "/").keySet().forEach(shelf::remove);
    }

    Optional<R> get(String key) {
        return shelf.get(prefix + key).map(this::read);
    }

    Map<String, R> all() {
        Map<String, R> all = new LinkedHashMap<>();
        shelf.list(prefix).forEach((key, value) -> all.put(key.substring(prefix.length()), read(value)));
        return all;
    }

    /** Changes a record only if it is still {@code expected}, so that of two processes one acts. Null means no record. */
    boolean swap(String key, @Nullable R expected, @Nullable R value) {
        return shelf.swap(
                prefix + key, expected == null ? null : Json.write(expected), value == null ? null : Json.write(value));
    }

    void put(String key, R value) {
        shelf.put(prefix + key, Json.write(value));
    }

    void remove(String key) {
        shelf.remove(prefix + key);
    }

    private R read(String json) {
        return RecordType.of(type).read(json);
    }
}
