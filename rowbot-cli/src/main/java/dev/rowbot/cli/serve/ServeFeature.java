package dev.rowbot.cli.serve;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.web.Devices;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.ports.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code rowbot serve} and {@code rowbot devices}. */
public final class ServeFeature extends Feature {
    /** That of new chats, if {@code serve} was given one. */
    @Nullable
    ApprovalLevel level;

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("serve", ServeCommand.class, "devices", DevicesCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("devices", "Pair, list and revoke devices", DevicesCommand.class));
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        if (level != null) {
            builder.approvals(level);
        }
    }

    @Provides
    ServeFeature self() {
        return this;
    }

    @Provides
    Devices devices(Store store) {
        return new Devices(store, Instant::now);
    }
}
