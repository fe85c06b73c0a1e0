/** The user's terminal: its colours, its size and its keys. */
@NullMarked
package dev.rowbot.cli.screen;

import org.jspecify.annotations.NullMarked;
