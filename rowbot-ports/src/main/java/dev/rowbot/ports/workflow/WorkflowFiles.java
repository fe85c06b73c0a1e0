package dev.rowbot.ports.workflow;

import dev.rowbot.domain.workflow.Workflow;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Workflows as files, one each. Thread-safe. */
public interface WorkflowFiles {
    /** The workflow files directly in {@code folder}, by name; none if it is missing. */
    List<Path> under(Path folder);

    /**
     * Reads a workflow, or throws a {@code RowbotException} that names the line to correct.
     *
     * @param profileCheck is given each profile's name, and may throw a {@code RowbotException}
     */
    Workflow read(Path file, Consumer<String> profileCheck);

    default Workflow read(Path file) {
        return read(file, profile -> {});
    }
}
