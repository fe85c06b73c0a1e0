package dev.rowbot.ports.store;

import dev.rowbot.domain.conversation.Event;

/** An event in a conversation's inbox. */
public record Mail(long id, Event event) {}
