package dev.rowbot.cli.conversation;

import dev.rowbot.cli.feature.Feature;
import java.util.Map;

/** {@code rowbot approvals} and {@code rowbot conversations}. */
public final class ConversationFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("approvals", ApprovalsCommand.class, "conversations", ConversationsCommand.class);
    }
}
