/** Commands, background processes and secrets. */
@NullMarked
package dev.rowbot.cli.process;

import org.jspecify.annotations.NullMarked;
