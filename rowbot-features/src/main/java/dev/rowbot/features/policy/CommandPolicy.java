package dev.rowbot.features.policy;

import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.place.Places;
import dev.rowbot.ports.bash.BashParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Judges bash commands without running them. Thread-safe, and free until its first use. */
public final class CommandPolicy {
    private final BashParser parser;

    public CommandPolicy(BashParser parser) {
        this.parser = parser;
    }

    /**
     * Says what {@code command} would do.
     *
     * @param folder where it starts: absolute, with its links resolved
     * @param variables what the caller adds to its environment
     * @param resolver follows the links in an absolute path, as {@code ToolContext.resolve} does
     */
    public Judgement judge(
            String command,
            Path folder,
            Map<String, String> variables,
            Places places,
            Function<String, Path> resolver) {
        Impact impact = Impact.of(Effect.UNKNOWN, new Target(Target.Kind.COMMAND, command));
        return new Judgement(List.of(impact), List.of(parser.parse(command).toString()), List.of(), false);
    }
}
