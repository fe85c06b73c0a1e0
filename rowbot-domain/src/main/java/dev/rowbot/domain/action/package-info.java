/** What a tool call would do, described before it runs. */
@NullMarked
package dev.rowbot.domain.action;

import org.jspecify.annotations.NullMarked;
