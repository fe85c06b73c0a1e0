package dev.rowbot.domain.tool;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.agent.Profile;

/** What running a tool leads to: usually a {@link ToolResult}. */
public sealed interface ToolOutcome permits ToolResult, ToolOutcome.Needs, ToolOutcome.Delegation {
    /**
     * The tool has changed nothing yet, and needs one more action decided first, such as a download. Once that is
     * cleared the tool runs again from its start.
     */
    record Needs(Action action) implements ToolOutcome {}

    /** A child agent is to do {@code task}; its reply becomes the result. */
    record Delegation(String task, Profile profile) implements ToolOutcome {}
}
