/** The few operations on lists that the JDK lacks. */
@NullMarked
package dev.rowbot.domain.list;

import org.jspecify.annotations.NullMarked;
