/** MCP servers and plugins, as apps in the catalog. */
@NullMarked
package dev.rowbot.features.app;

import org.jspecify.annotations.NullMarked;
