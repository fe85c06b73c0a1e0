package dev.rowbot.cli.feature;

import com.google.inject.Binder;
import com.google.inject.Injector;
import com.google.inject.Module;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.RowbotBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One feature's part of the command. It is a Guice module, whose {@code @Provides} methods run on first use. Every start
 * creates every feature, so creating one must cost nothing.
 */
public abstract class Feature implements Module {
    /** The name under which {@link #commands} lists what plain {@code rowbot} runs. */
    public static final String NO_SUBCOMMAND = "";

    /** Not {@code AbstractModule}, whose methods Guice would sort and scan again for every feature. */
    @Override
    public final void configure(Binder binder) {}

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

    /** Adds toolsets, rules and the like. It runs for listings too, so it must be cheap and need no model, key or program. */
    public void equip(RowbotBuilder builder, Injector injector) {}

    /** Starts what runs for as long as {@code rowbot serve} does, and returns. {@code Lifetime.atExit} ends it. */
    public void serve(Serving serving, Injector injector) {}

    /** A few words for the session's status line, or nothing. It is asked about once a second. */
    public String status(Conversation conversation, Injector injector) {
        return "";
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
