package dev.rowbot.cli.delivery;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.files.LocalCopies;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Serving;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.delivery.SendTools;
import dev.rowbot.features.delivery.SentFiles;
import dev.rowbot.ports.delivery.Delivery;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.time.Time;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Sending files to the owner. */
public final class DeliveryFeature extends Feature {
    private static final Duration SWEEP = Duration.ofMinutes(10);

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("files", FilesCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("files", "List or save the files that were sent to you", FilesCommand.class));
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {

        builder.tools(SendTools.using(
                injector.getInstance(Store.class),
                new LocalDisk(),
                injector.getInstance(SentFiles.class),
                injector.getInstance(Delivery.class)));
    }

    @Override
    public void serve(Serving serving, Injector injector) {
        sweep(injector.getInstance(Rowbot.class).time(), injector.getInstance(SentFiles.class));
    }

    private static void sweep(Time time, SentFiles sent) {
        time.after(SWEEP, () -> sweep(time, sent));
        sent.removeEnded();
    }

    @Provides
    @Singleton
    SentFiles sentFiles(Store store, Folders folders, Provider<Rowbot> rowbot) {
        return new SentFiles(
                store,
                new LocalCopies(folders.data().resolve("cache/sent")),
                () -> rowbot.get().time().now());
    }
}
