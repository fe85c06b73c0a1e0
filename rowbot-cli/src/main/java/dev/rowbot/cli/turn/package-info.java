/** What every command that takes turns shares: the engine, its options and its JSON. */
@NullMarked
package dev.rowbot.cli.turn;

import org.jspecify.annotations.NullMarked;
