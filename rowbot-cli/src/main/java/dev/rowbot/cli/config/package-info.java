/** The commands that show and change how rowbot is set up. */
@NullMarked
package dev.rowbot.cli.config;

import org.jspecify.annotations.NullMarked;
