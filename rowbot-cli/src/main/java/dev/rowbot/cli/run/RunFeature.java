package dev.rowbot.cli.run;

import dev.rowbot.cli.feature.Feature;
import java.util.Map;

/** {@code rowbot run} and {@code rowbot resume}. */
public final class RunFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("run", RunCommand.class, "resume", ResumeCommand.class);
    }
}
