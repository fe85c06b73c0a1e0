package dev.rowbot.ports.process;

import java.nio.file.Path;
import java.util.Map;

/**
 * A line or a script of bash, and where and how it runs.
 *
 * @param variables what it gets on top of the user's environment
 */
public record ShellCommand(String text, Path folder, Map<String, String> variables, Confinement confinement) {
    public ShellCommand {
        variables = Map.copyOf(variables);
    }

    public ShellCommand confined(Confinement confinement) {
        return new ShellCommand(text, folder, variables, confinement);
    }
}
