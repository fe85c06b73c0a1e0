package dev.rowbot.cli.config;

import com.google.inject.Injector;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.setting.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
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
                writable("data folder", folders.data()),
                writable("files folder", folders.files())));
        checks.addAll(injector.getInstance(ConfigCommand.class).faults());
        return checks;
    }

    private static Check writable(String name, Path folder) {
        return Files.isWritable(folder)
                ? Check.ok(name, folder.toString())
                : Check.failed(name, folder + " cannot be written to. Check its owner and mode.");
    }
}
