package dev.rowbot.engine.tool;

import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.job.Jobs;
import dev.rowbot.ports.time.StopSignal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A feature: tools that belong together, and the little that a turn needs to know of them. One instance serves every
 * conversation, so it must be thread-safe. Creating it and listing its tools should start nothing.
 */
public interface Toolset extends AutoCloseable {
    /** The group's name, which profiles allow and turns record. */
    String name();

    /** Called as the {@code Rowbot} is built, with the place for work that outlives a reply. */
    default void open(Jobs jobs) {}

    /** The tools to offer. Asked when a turn starts or resumes. Of two tools with one name, the earlier toolset's wins. */
    List<Tool<?>> tools(ToolContext context);

    /** A tool that can be called although it is not offered, as one in a catalog. Offered tools win. */
    default Optional<Tool<?>> find(String name, ToolContext context) {
        return Optional.empty();
    }

    /** Values by name that are to be masked in whatever happens in {@code workspace}. Asked when a turn starts or resumes. */
    default Map<String, String> secrets(Path workspace) {
        return Map.of();
    }

    /** Text for the system prompt. Asked when a turn starts or resumes; keep it the same, so that providers can cache it. */
    default String instructions(ToolContext context) {
        return "";
    }

    /** Text that the model must still have after the history was summarised. */
    default String retained(ToolContext context) {
        return "";
    }

    /** A line or two for {@code rowbot_status}. */
    default String report(ToolContext context) {
        return "";
    }

    /**
     * Called when the model has said its last word. It may wait for unfinished work until {@code stop} fires. Whatever it
     * returns is told to the model, and the turn goes on.
     */
    default Optional<String> afterReply(ToolContext context, StopSignal stop) {
        return Optional.empty();
    }

    /** Makes the folder for a child agent whose profile asks for a worktree, if this toolset can. */
    default Optional<Path> workspaceFor(String child, ToolContext parent) {
        return Optional.empty();
    }

    /** May add to what a child agent reports to its parent. */
    default ToolResult afterChild(String child, ToolResult report, ToolContext parent) {
        return report;
    }

    /** The other root conversations that were opened for this one, and are deleted with it. Some may not exist. */
    default List<String> dependents(String conversation) {
        return List.of();
    }

    /** Ends and removes whatever this toolset holds for a root conversation that is being deleted. */
    default void forget(String conversation) {}

    @Override
    default void close() {}

    static Toolset of(String name, Tool<?>... tools) {
        List<Tool<?>> all = List.of(tools);
        return new Toolset() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public List<Tool<?>> tools(ToolContext context) {
                return all;
            }
        };
    }
}
