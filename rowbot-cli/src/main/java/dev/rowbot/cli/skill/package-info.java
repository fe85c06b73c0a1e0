/** Skills in the command. */
@NullMarked
package dev.rowbot.cli.skill;

import org.jspecify.annotations.NullMarked;
