package dev.rowbot.cli.feature;

import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.tool.ToolContext;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.util.Optional;
import java.util.function.Function;

/** Lets a command see things as the agent's tools do: in the open conversation, or else in one that is not kept. */
public final class AgentView {
    private final Provider<Rowbot> rowbot;
    private final CurrentConversation current;

    @Inject
    AgentView(Provider<Rowbot> rowbot, CurrentConversation current) {
        this.rowbot = rowbot;
        this.current = current;
    }

    public <T> T look(Function<ToolContext, T> look) {
        Optional<Conversation> open = current.get();
        if (open.isPresent()) {
            return look.apply(open.get().context());
        }
        Conversation scratch = rowbot.get().conversation();
        try {
            return look.apply(scratch.context());
        } finally {
            rowbot.get().conversations().delete(scratch.id());
        }
    }
}
