/** The Model Context Protocol, through the official SDK. */
@NullMarked
package dev.rowbot.adapters.mcp;

import org.jspecify.annotations.NullMarked;
