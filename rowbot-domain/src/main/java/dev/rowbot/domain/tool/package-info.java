/** What running a tool gives back. */
@NullMarked
package dev.rowbot.domain.tool;

import org.jspecify.annotations.NullMarked;
