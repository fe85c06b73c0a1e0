/** Judging a bash command by its text. */
@NullMarked
package dev.rowbot.features.policy;

import org.jspecify.annotations.NullMarked;
