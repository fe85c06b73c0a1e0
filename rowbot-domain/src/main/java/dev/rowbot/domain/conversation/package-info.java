/** A conversation as a log of events, and what is read from that log. */
@NullMarked
package dev.rowbot.domain.conversation;

import org.jspecify.annotations.NullMarked;
