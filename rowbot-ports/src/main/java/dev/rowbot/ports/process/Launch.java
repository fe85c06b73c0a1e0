package dev.rowbot.ports.process;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How to start a program. No shell reads the arguments.
 *
 * @param arguments the program, as a path or a name on the {@code PATH}, then its arguments
 * @param environment all the variables that it gets
 */
public record Launch(List<String> arguments, Path folder, Map<String, String> environment, Confinement confinement) {
    public Launch {
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException("A launch needs a program.");
        }
        arguments = List.copyOf(arguments);
        environment = Map.copyOf(environment);
    }

    /** Adds variables, replacing any of the same name. */
    public Launch with(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return new Launch(arguments, folder, all, confinement);
    }

    public Launch in(Path folder) {
        return new Launch(arguments, folder, environment, confinement);
    }

    public Launch confined(Confinement confinement) {
        return new Launch(arguments, folder, environment, confinement);
    }
}
