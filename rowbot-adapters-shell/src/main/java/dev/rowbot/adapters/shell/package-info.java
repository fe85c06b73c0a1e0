/** Starts and confines programs, and runs commands with bash. */
@NullMarked
package dev.rowbot.adapters.shell;

import org.jspecify.annotations.NullMarked;
