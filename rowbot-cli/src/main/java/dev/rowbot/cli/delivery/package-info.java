/** Sending files: its tool, and {@code rowbot files}. */
@NullMarked
package dev.rowbot.cli.delivery;

import org.jspecify.annotations.NullMarked;
