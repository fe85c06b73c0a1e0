package dev.rowbot.domain.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's whole answer. {@code cutOff} says that it hit the limit on output, so its last call may be incomplete. */
public record Reply(
        String text, List<ToolCall> calls, @Nullable ProviderData providerData, Usage usage, boolean cutOff) {
    public Reply {
        calls = List.copyOf(calls);
    }
}
