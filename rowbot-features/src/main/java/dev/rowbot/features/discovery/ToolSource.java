package dev.rowbot.features.discovery;

import dev.rowbot.engine.tool.ToolContext;
import java.util.List;

/** Supplies the catalog with apps: MCP servers, plugins, Custom Tools or channels. Thread-safe. */
@FunctionalInterface
public interface ToolSource extends AutoCloseable {
    /**
     * Returns the apps that are switched on for a conversation, in a steady order. It is asked at the start of every turn
     * and before every search and call, so it must be quick and start nothing. The answer may change at any time.
     */
    List<CatalogApp> apps(ToolContext context);

    @Override
    default void close() {}
}
