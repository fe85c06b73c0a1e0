package dev.rowbot.features.discovery;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One version of one app's tools. It is equal only to itself, which makes it a cheap key for an index. */
final class AppTools {
    private final List<CatalogTool> supplied;
    private final Map<String, ListedTool> byName = new LinkedHashMap<>();

    AppTools(String app, List<CatalogTool> supplied) {
        this.supplied = supplied;
        for (CatalogTool tool : supplied) {
            ListedTool listed = ListedTool.of(app, tool);
            byName.putIfAbsent(listed.name(), listed);
        }
    }

    @SuppressWarnings("ReferenceEquality") // a source keeps its list until the tools change
    boolean isOf(List<CatalogTool> tools) {
        return supplied == tools;
    }

    Collection<ListedTool> all() {
        return byName.values();
    }

    Optional<ListedTool> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }
}
