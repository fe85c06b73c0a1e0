/** Where skills are kept. */
@NullMarked
package dev.rowbot.ports.skill;

import org.jspecify.annotations.NullMarked;
