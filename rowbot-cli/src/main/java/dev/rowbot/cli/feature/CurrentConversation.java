package dev.rowbot.cli.feature;

import dev.rowbot.engine.Conversation;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The conversation that the interactive session has open. Outside a session there is none. */
@Singleton
public final class CurrentConversation {
    private volatile @Nullable Conversation conversation;

    @Inject
    CurrentConversation() {}

    public Optional<Conversation> get() {
        return Optional.ofNullable(conversation);
    }

    /** Opens another conversation, or the same one with another set-up: {@code set(open.using(change))}. */
    public void set(Conversation conversation) {
        this.conversation = conversation;
    }
}
