/** The process as a command sees it: its surroundings, its streams and how it ends. */
@NullMarked
package dev.rowbot.cli.console;

import org.jspecify.annotations.NullMarked;
