/** The user's own shell inside a session. No port, tool or event leads here, so the agent cannot reach it. */
@NullMarked
package dev.rowbot.cli.terminal;

import org.jspecify.annotations.NullMarked;
