/** The one rule that says what kind of place a path is. */
@NullMarked
package dev.rowbot.domain.place;

import org.jspecify.annotations.NullMarked;
