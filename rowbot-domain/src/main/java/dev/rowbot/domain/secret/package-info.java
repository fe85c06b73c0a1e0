/** Keeps known secret values out of what is shown and stored. */
@NullMarked
package dev.rowbot.domain.secret;

import org.jspecify.annotations.NullMarked;
