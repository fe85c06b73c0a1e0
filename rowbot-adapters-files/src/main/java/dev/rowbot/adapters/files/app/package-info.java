/** The files that declare apps: mcp.json, and installed plugins. */
@NullMarked
package dev.rowbot.adapters.files.app;

import org.jspecify.annotations.NullMarked;
