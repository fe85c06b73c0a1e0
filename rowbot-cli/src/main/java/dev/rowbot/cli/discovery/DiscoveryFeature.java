package dev.rowbot.cli.discovery;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.embeddings.MiniLm;
import dev.rowbot.adapters.lucene.LuceneRanker;
import dev.rowbot.adapters.schema.JsonSchemaValidator;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.discovery.DiscoveryTools;
import dev.rowbot.ports.schema.SchemaValidator;
import dev.rowbot.ports.search.Ranker;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Tool discovery. A feature with external tools adds its {@code ToolSource} to the injected {@link DiscoveryTools}. */
public final class DiscoveryFeature extends Feature {
    private static final List<String> MODES = List.of("auto", DiscoveryTools.LOAD_ALL);
    private static final Setting<String> LOADING = Setting.choice(
            "tools.loading", MODES, "Whether the model searches for external tools (auto) or is sent all of them.");
    private static final Setting<Boolean> EMBEDDINGS = Setting.flag(
            "tools.embeddings", true, "Whether tools and skills are also found by meaning, with a local model.");
    private static final TurnOption TOOLS =
            TurnOption.choice(DiscoveryTools.LOADING, MODES, "Search for external tools, or send all of them.");

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("tools", ToolsCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("tools", "List or search the apps' tools", ToolsCommand.class));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOADING, EMBEDDINGS);
    }

    @Override
    public List<TurnOption> options() {
        return List.of(TOOLS);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        String loading = injector.getInstance(TurnOptions.class)
                .value(TOOLS)
                .orElseGet(() -> injector.getInstance(Settings.class).get(LOADING));
        builder.tools(injector.getInstance(DiscoveryTools.class)).option(DiscoveryTools.LOADING, loading);
    }

    @Override
    public List<Check> checks(Injector injector) {
        try (MiniLm model = MiniLm.inMemory()) {
            if (!injector.getInstance(Settings.class).get(EMBEDDINGS)) {
                return List.of(Check.ok("tool search", "by words"));
            }
            model.request("rowbot");
            return List.of(Check.ok("tool search", "by words and meaning"));
        } catch (RowbotException e) {
            return List.of(Check.warning("tool search", e.getMessage()));
        }
    }

    @Provides
    @Singleton
    Ranker ranker(Settings settings, Folders folders, Lifetime lifetime) {
        if (!settings.get(EMBEDDINGS)) {
            return new LuceneRanker();
        }
        MiniLm model = MiniLm.cachingIn(folders.data().resolve("cache"));
        lifetime.atExit(model::close);
        return new LuceneRanker(model);
    }

    @Provides
    SchemaValidator validator() {
        return new JsonSchemaValidator();
    }

    @Provides
    @Singleton
    DiscoveryTools catalog(Ranker ranker, SchemaValidator validator) {
        return DiscoveryTools.using(ranker, validator);
    }
}
