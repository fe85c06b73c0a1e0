/** Reading bash text. */
@NullMarked
package dev.rowbot.ports.bash;

import org.jspecify.annotations.NullMarked;
