package dev.rowbot.cli.config;

import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.console.Suggestions;
import dev.rowbot.cli.console.Table;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.json.Json;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show or change settings.",
        footer = {
            "%nExamples:",
            "  rowbot config set model anthropic:claude-sonnet-4-5",
            "  rowbot config get shell.background-after"
        })
final class ConfigCommand {
    private final Map<String, Setting<?>> known = new TreeMap<>();
    private final Settings settings;
    private final Console console;

    @Inject
    ConfigCommand(List<Feature> features, Settings settings, Console console) {
        features.forEach(feature -> feature.settings().forEach(setting -> known.put(setting.key(), setting)));
        this.settings = settings;
        this.console = console;
    }

    @Command(description = "List every setting with its value.")
    void list(@Mixin Output output) {
        output.list(
                List.copyOf(known.values()),
                this::json,
                new Table<Setting<?>>("There are no settings.")
                        .column("KEY", Setting::key)
                        .column("VALUE", settings::shown)
                        .column("MEANING", Setting::description));
        faults().forEach(fault -> console.note(fault.detail()));
    }

    @Command(description = "Print a setting's value, or else its default.")
    void get(@Parameters(paramLabel = "KEY") String key, @Mixin Output output) {
        Setting<?> setting = named(key);
        // Fails if the saved value is one that the setting refuses.
        settings.get(setting);
        output.result(json(setting), settings.shown(setting));
    }

    @Command(description = "Change a setting.")
    void set(
            @Parameters(paramLabel = "KEY") String key,
            @Parameters(paramLabel = "VALUE") String value,
            @Mixin Output output) {
        Setting<?> setting = named(key);
        settings.set(setting, value);
        output.result(json(setting), setting.key() + " = " + settings.shown(setting));
    }

    @Command(description = "Return a setting to its default.")
    void unset(@Parameters(paramLabel = "KEY") String key, @Mixin Output output) {
        Setting<?> setting = named(key);
        settings.unset(setting);
        output.result(json(setting), setting.key() + " = " + settings.shown(setting));
    }

    /** What a hand edit left wrong in the file. */
    List<Check> faults() {
        List<Check> faults = new ArrayList<>();
        settings.strayLines(known.keySet()).forEach(line -> faults.add(Check.warning("settings", line)));
        for (Setting<?> setting : known.values()) {
            try {
                settings.get(setting);
            } catch (RowbotException e) {
                faults.add(Check.failed("settings", e.getMessage()));
            }
        }
        return faults;
    }

    private Setting<?> named(String key) {
        Setting<?> setting = known.get(key.toLowerCase(Locale.ROOT));
        if (setting == null) {
            throw new UsageException("There is no setting '" + key + "'." + Suggestions.didYouMean(key, known.keySet())
                    + "\nThe settings are: " + String.join(", ", known.keySet()));
        }
        return setting;
    }

    private Object json(Setting<?> setting) {
        return Json.object(
                "key", setting.key(),
                "value", settings.shown(setting),
                "default", setting.fallback(),
                "description", setting.description());
    }
}
