/** The tools that run commands and look after background processes. */
@NullMarked
package dev.rowbot.features.command;

import org.jspecify.annotations.NullMarked;
