/** Profiles and child agents in the command. */
@NullMarked
package dev.rowbot.cli.agent;

import org.jspecify.annotations.NullMarked;
