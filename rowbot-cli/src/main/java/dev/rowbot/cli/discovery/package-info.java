/** The catalog of external tools, and the ranking that skills share. */
@NullMarked
package dev.rowbot.cli.discovery;

import org.jspecify.annotations.NullMarked;
