package dev.rowbot.engine;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.conversation.ConversationState;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import java.util.List;
import java.util.Objects;

/** Answers a message whose idempotency key has been used, with the turn that the first one led to. */
final class Repeat {
    private final Engine engine;
    private final Journal journal;
    private final Driver driver;

    Repeat(Engine engine, Journal journal, Driver driver) {
        this.engine = engine;
        this.journal = journal;
        this.driver = driver;
    }

    Turn turnOf(Event.MessageAdded repeated) {
        // The inbox before the log, because that is the way a message moves.
        if (journal.inbox().stream().anyMatch(mail -> isOriginal(mail.event(), repeated))) {
            return driver.proceed();
        }
        var state = new ConversationState();
        boolean seen = false;
        for (Entry entry : engine.store.conversations().read(journal.id(), 0)) {
            if (seen && entry.event() instanceof Event.TurnStarted) {
                return state.turn().orElseThrow().snapshot(journal.id(), List.of());
            }
            state.apply(entry);
            seen |= isOriginal(entry.event(), repeated);
        }
        // The first sender may have died halfway, which is why it is being sent again.
        driver.recover(turn -> {});
        return new Standing(engine, journal).turnOr(TurnStatus.RUNNING);
    }

    private static boolean isOriginal(Event event, Event.MessageAdded repeated) {
        if (!(event instanceof Event.MessageAdded message) || !Objects.equals(message.key(), repeated.key())) {
            return false;
        }
        if (!message.text().equals(repeated.text())) {
            throw new RowbotException(
                    "The idempotency key '" + repeated.key() + "' was used for another message. Use a new key.");
        }
        return true;
    }
}
