/** Skills: packages of instructions that grant nothing. */
@NullMarked
package dev.rowbot.domain.skill;

import org.jspecify.annotations.NullMarked;
