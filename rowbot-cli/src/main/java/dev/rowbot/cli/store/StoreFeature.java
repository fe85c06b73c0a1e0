package dev.rowbot.cli.store;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.adapters.jdbc.PostgresAddress;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Faults;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.audit.Audit;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens the SQLite or PostgreSQL store, and adds {@code rowbot audit}, {@code backup} and {@code restore}. */
public final class StoreFeature extends Feature {
    static final String FILE = "rowbot.db";
    static final Setting<Optional<String>> URL = Setting.optional(
            "store.url", "A PostgreSQL address, to keep conversations there instead of in the data folder.", url -> {
                PostgresAddress.parse(url);
                return url;
            });

    @Override
    public List<Setting<?>> settings() {
        return List.of(URL);
    }

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("audit", AuditCommand.class, "backup", BackupCommand.class, "restore", RestoreCommand.class);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.store(injector.getInstance(Store.class))
                .listener(Audit.keeper(() -> injector.getInstance(Rowbot.class)));
        injector.getInstance(Settings.class).get(URL).ifPresent(url -> {
            // The same path on another computer is another folder, where an approval must not be carried out.
            builder.host(hostName());
            PostgresAddress.parse(url)
                    .password()
                    .ifPresent(password -> builder.secrets(() -> Map.of(URL.key(), password)));
        });
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            // The name could not be resolved, and the message starts with it.
            return String.valueOf(e.getMessage()).split(":", 2)[0];
        }
    }

    @Override
    public List<Check> checks(Injector injector) {
        try {
            Store store = injector.getInstance(Store.class);
            int waiting = store.approvals().waiting().size();
            String place = store.files().isEmpty()
                    ? "PostgreSQL"
                    : store.files().get(0).toString();
            return List.of(Check.ok("store", place + ", approvals waiting: " + waiting));
        } catch (RuntimeException e) {
            return List.of(Check.failed("store", Faults.explained(e).getMessage()));
        }
    }

    @Provides
    @Singleton
    Store store(Settings settings, Folders folders, Lifetime lifetime) {
        Optional<String> url = settings.get(URL);
        Store store = url.isPresent()
                ? JdbcStore.postgres(url.get())
                : JdbcStore.sqlite(folders.data().resolve(FILE));
        lifetime.atExit(store::close);
        return store;
    }
}
