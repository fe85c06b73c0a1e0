package dev.rowbot.cli.agent;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.files.MarkdownProfiles;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.agent.AgentTools;
import dev.rowbot.features.agent.Profiles;
import dev.rowbot.features.agent.StatusTools;
import dev.rowbot.ports.trust.Trust;
import java.util.List;
import java.util.Map;

/** {@code rowbot profiles}, {@code --profile}, and the tools {@code delegate} and {@code rowbot_status}. */
public final class AgentsFeature extends Feature {
    static final TurnOption PROFILE = TurnOption.valued(
            "profile", "NAME", "The agent's role and limits, such as read-only. See 'rowbot profiles'.");

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("profiles", ProfilesCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                Slash.of("profiles", "List the agent profiles", ProfilesCommand.class),
                Slash.of("profile", "Switch to another profile", SwitchProfileCommand.class));
    }

    @Override
    public List<TurnOption> options() {
        return List.of(PROFILE);
    }

    @Override
    public List<Check> checks(Injector injector) {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        return injector.getInstance(Profiles.class).list(options.workspace(), options.all()).stream()
                .filter(entry -> entry.problem() != null)
                .map(entry -> Check.warning("profiles", entry.file() + " did not load. " + entry.problem()))
                .toList();
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        Profiles profiles = injector.getInstance(Profiles.class);
        TurnOptions options = injector.getInstance(TurnOptions.class);
        builder.tools(AgentTools.using(profiles)).tools(StatusTools.create());
        try {
            options.value(PROFILE)
                    .ifPresent(name -> builder.profile(profiles.require(name, options.workspace(), options.all())));
        } catch (RowbotException e) {
            throw new UsageException("--profile: " + e.getMessage());
        }
    }

    @Provides
    Profiles profiles(Folders folders, Trust trust) {
        return Profiles.builtIn().plus(folders.data().resolve("profiles"), new MarkdownProfiles(), trust);
    }
}
