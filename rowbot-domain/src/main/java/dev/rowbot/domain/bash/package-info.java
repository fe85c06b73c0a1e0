/** Bash text as a tree of the things that it runs. */
@NullMarked
package dev.rowbot.domain.bash;

import org.jspecify.annotations.NullMarked;
