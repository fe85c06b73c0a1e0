package dev.rowbot.features.file;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.file.Disk;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Lets another feature redirect or record what the file tools do, as a sandbox and undo do. Must be thread-safe. */
public interface FileWrapper {
    /** The file system that this agent's tools see. Asked for each call, also while it is only described. */
    default Disk disk(Disk real, ToolContext context) {
        return real;
    }

    /** Adjusts the description of a change to {@code file}. The first impact's target and the precondition must stay. */
    default Action describe(Action action, Path file, ToolContext context) {
        return action;
    }

    /** Surrounds a change that has passed the gate; {@code next} makes it. */
    default ToolResult change(Path file, CallContext call, Supplier<ToolResult> next) {
        return next.get();
    }
}
