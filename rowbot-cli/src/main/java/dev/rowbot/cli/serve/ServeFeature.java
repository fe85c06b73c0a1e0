package dev.rowbot.cli.serve;

import com.google.inject.Provides;
import dev.rowbot.adapters.web.Devices;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.ports.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** {@code rowbot serve} and {@code rowbot devices}. */
public final class ServeFeature extends Feature {

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("serve", ServeCommand.class, "devices", DevicesCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("devices", "Pair, list and revoke devices", DevicesCommand.class));
    }

    @Provides
    Devices devices(Store store) {
        return new Devices(store, Instant::now);
    }
}
