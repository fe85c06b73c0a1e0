/** One turn from start to end, for scripts and plain terminals. */
@NullMarked
package dev.rowbot.cli.run;

import org.jspecify.annotations.NullMarked;
