package dev.rowbot.engine.tool;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.model.Usage;
import java.util.List;
import java.util.Map;

/**
 * A running agent's view of itself.
 *
 * @param bound the tools that this agent can call directly, by toolset
 * @param configured every installed toolset, bound or not
 * @param reports what the toolsets say of their own state
 */
public record AgentStatus(
        ApprovalLevel level,
        Map<String, List<String>> bound,
        List<String> configured,
        List<String> reports,
        int responses,
        Usage usage) {}
