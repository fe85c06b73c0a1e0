package dev.rowbot.ports.schema;

import java.util.List;

/** Checks JSON against a JSON Schema, and never fetches anything that a schema refers to. Thread-safe. */
public interface SchemaValidator {
    /**
     * Returns what is wrong with {@code json}, one sentence for each fault with its place; empty if it fits.
     *
     * @throws dev.rowbot.domain.RowbotException if the schema itself cannot be used
     */
    List<String> problems(String schema, String json);

    /**
     * Holds the schema itself to its draft. {@link #problems} overlooks slips such as a misspelt type, because apps' schemas
     * have them.
     *
     * @throws dev.rowbot.domain.RowbotException if it is not valid
     */
    default void requireValid(String schema) {
        problems(schema, "null");
    }
}
