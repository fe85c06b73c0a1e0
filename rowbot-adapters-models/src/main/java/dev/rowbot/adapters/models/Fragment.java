package dev.rowbot.adapters.models;

import java.util.List;

/** One message, encoded: the JSON items that stand for it, joined by commas. */
final class Fragment {
    enum Role {
        USER,
        ASSISTANT,
        RESULT
    }

    private final Role role;
    private final byte[] items;
    private final byte[] afterResults;

    Fragment(Role role, List<?> items) {
        this(role, items, List.of());
    }

    /** {@code afterResults} must wait until every call of the same reply has its result. */
    Fragment(Role role, List<?> items, List<?> afterResults) {
        this.role = role;
        this.items = Json.inside(items);
        this.afterResults = Json.inside(afterResults);
    }

    Role role() {
        return role;
    }

    byte[] items() {
        return items;
    }

    byte[] afterResults() {
        return afterResults;
    }

    int size() {
        return items.length + afterResults.length;
    }
}
