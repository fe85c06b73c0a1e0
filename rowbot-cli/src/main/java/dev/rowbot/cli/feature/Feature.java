package dev.rowbot.cli.feature;

import com.google.inject.AbstractModule;
import com.google.inject.Injector;
import dev.rowbot.cli.setting.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One feature's part of the command. It is a Guice module, whose {@code @Provides} methods run on first use. Every start
 * creates every feature, so creating one must cost nothing.
 */
public abstract class Feature extends AbstractModule {
    /** Picocli classes by the subcommand's name. Only the one that was asked for is built, by Guice. */
    public Map<String, Class<?>> commands() {
        return Map.of();
    }

    public List<Slash> slashCommands() {
        return List.of();
    }

    public List<Setting<?>> settings() {
        return List.of();
    }

    /** Further options of {@code rowbot}, {@code run} and {@code resume}. Read them from {@link TurnOptions}. */
    public List<TurnOption> options() {
        return List.of();
    }

    /** What {@code rowbot doctor} reports. */
    public List<Check> checks(Injector injector) {
        return List.of();
    }

    /** Names that complete after {@code @} at the prompt, such as apps and skills. */
    public List<String> mentions(Injector injector) {
        return List.of();
    }

    /** One line on how the job of a step's {@code JOB} part stands, if it is this feature's. */
    public Optional<String> describeJob(String id, Injector injector) {
        return Optional.empty();
    }
}
