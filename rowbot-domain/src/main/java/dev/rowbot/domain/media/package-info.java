/** Video edits as validated values, and where each part of one falls in the result. */
@NullMarked
package dev.rowbot.domain.media;

import org.jspecify.annotations.NullMarked;
