/** Versions of files, and the changes between them. */
@NullMarked
package dev.rowbot.domain.code;

import org.jspecify.annotations.NullMarked;
