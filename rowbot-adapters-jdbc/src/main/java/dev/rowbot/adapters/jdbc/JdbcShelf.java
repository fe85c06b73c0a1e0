package dev.rowbot.adapters.jdbc;

import dev.rowbot.ports.store.Shelf;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One feature's records. */
record JdbcShelf(Database database, String name) implements Shelf {
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    @Override
    public Optional<String> get(String key) {
        return database.read(sql -> sql.first(
                "SELECT value FROM rowbot_shelves WHERE shelf = ? AND key = ?", row -> row.getString(1), name, key));
    }

    @Override
    public Map<String, String> list(String prefix) {
        Map<String, String> found = new TreeMap<>();
        database.read(sql -> sql.list(
                        "SELECT key, value FROM rowbot_shelves WHERE shelf = ? AND key BETWEEN ? AND ?",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        name,
                        prefix,
                        prefix + LAST_CHARACTER))
                .forEach(record -> found.put(record.getKey(), record.getValue()));
        return Collections.unmodifiableMap(found);
    }

    @Override
    public boolean swap(String key, @Nullable String expected, @Nullable String value) {
        if (expected == null) {
            return value == null
                    ? get(key).isEmpty()
                    : change("INSERT INTO rowbot_shelves VALUES (?, ?, ?) ON CONFLICT DO NOTHING", name, key, value);
        }
        return value == null
                ? change("DELETE FROM rowbot_shelves WHERE shelf = ? AND key = ? AND value = ?", name, key, expected)
                : change(
                        "UPDATE rowbot_shelves SET value = ? WHERE shelf = ? AND key = ? AND value = ?",
                        value,
                        name,
                        key,
                        expected);
    }

    private boolean change(String statement, Object... values) {
        return database.write(sql -> sql.change(statement, values));
    }
}
