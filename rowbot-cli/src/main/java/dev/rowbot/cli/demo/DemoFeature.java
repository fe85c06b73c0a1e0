package dev.rowbot.cli.demo;

import dev.rowbot.cli.feature.Feature;
import java.util.Map;

/** {@code rowbot demo}. */
public final class DemoFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("demo", DemoCommand.class);
    }
}
