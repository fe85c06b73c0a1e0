/** What a feature can add to the command. */
@NullMarked
package dev.rowbot.cli.feature;

import org.jspecify.annotations.NullMarked;
