package dev.rowbot.cli.serve;

import dev.rowbot.cli.feature.Feature;
import java.util.Map;

/** {@code rowbot serve}. */
public final class ServeFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("serve", ServeCommand.class);
    }
}
