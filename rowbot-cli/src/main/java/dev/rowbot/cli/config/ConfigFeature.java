package dev.rowbot.cli.config;

import com.google.inject.Injector;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.setting.Folders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Settings and the doctor. */
public final class ConfigFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of(
                "config", ConfigCommand.class, "doctor", DoctorCommand.class, "completion", CompletionCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                Slash.of("config", "Show or change settings", ConfigCommand.class),
                Slash.of("doctor", "Check the set-up", DoctorCommand.class));
    }

    @Override
    public List<Check> checks(Injector injector) {
        Folders folders = injector.getInstance(Folders.class);
        List<Check> checks = new ArrayList<>(List.of(
                Check.ok("java", Runtime.version() + " on " + System.getProperty("os.name")),
                Check.ok("data folder", folders.data().toString()),
                Check.ok("files folder", folders.files().toString())));
        checks.addAll(injector.getInstance(ConfigCommand.class).faults());
        return checks;
    }
}
