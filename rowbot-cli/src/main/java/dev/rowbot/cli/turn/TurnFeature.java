package dev.rowbot.cli.turn;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.secret.SecretVariables;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Assembles the engine from every feature, and gives it the user's folders and models. */
public final class TurnFeature extends Feature {
    private static final Setting<Boolean> DATA_FOLDER_READABLE = Setting.flag(
            "data-folder.agent-can-read",
            false,
            "Let the agent read rowbot's data folder, with approval and without its keys.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(ModelChoice.SETTING, DATA_FOLDER_READABLE);
    }

    @Override
    public List<TurnOption> options() {
        return Opening.OPTIONS;
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        Folders folders = injector.getInstance(Folders.class);
        TurnOptions options = injector.getInstance(TurnOptions.class);
        Invocation invocation = injector.getInstance(Invocation.class);
        Map<String, String> credentials = SecretVariables.in(invocation.environment());
        builder.workspace(options.workspace())
                .home(invocation.home())
                .dataFolder(folders.data())
                .dataFolderReadable(injector.getInstance(Settings.class).get(DATA_FOLDER_READABLE))
                .filesFolder(folders.files())
                .secrets(() -> credentials)
                .models(name -> injector.getInstance(ModelChoice.class).named(name));
        folders.installation().forEach(builder::installation);
        options.all().forEach(builder::option);
    }

    /** The builder with every feature on it. A command may add to it before it asks for the {@link Rowbot}. */
    @Provides
    @Singleton
    RowbotBuilder builder(List<Feature> features, Injector injector) {
        RowbotBuilder builder = Rowbot.builder();
        features.forEach(feature -> feature.equip(builder, injector));
        return builder;
    }

    @Provides
    @Singleton
    Rowbot rowbot(RowbotBuilder builder, Lifetime lifetime) {
        Rowbot rowbot = builder.build();
        lifetime.atExit(rowbot::close);
        return rowbot;
    }
}
