package dev.rowbot.domain.conversation;

import java.time.Instant;

/** An event in a conversation's log. Numbers start at 1 and have no gaps. */
public record Entry(long number, Instant at, Event event) {}
