/** Starting, confining and ending other programs. */
@NullMarked
package dev.rowbot.ports.process;

import org.jspecify.annotations.NullMarked;
