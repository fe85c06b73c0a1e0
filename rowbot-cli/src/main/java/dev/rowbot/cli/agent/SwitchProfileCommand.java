package dev.rowbot.cli.agent;

import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.feature.CurrentConversation;
import dev.rowbot.domain.agent.Profile;
import dev.rowbot.engine.Conversation;
import dev.rowbot.features.agent.Profiles;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Go on with another profile. /profiles lists them.")
final class SwitchProfileCommand implements Runnable {
    private final Provider<Profiles> profiles;
    private final CurrentConversation current;
    private final Console console;

    @Parameters(paramLabel = "NAME", arity = "0..1")
    @Nullable
    String name;

    @Inject
    SwitchProfileCommand(Provider<Profiles> profiles, CurrentConversation current, Console console) {
        this.profiles = profiles;
        this.current = current;
        this.console = console;
    }

    @Override
    public void run() {
        Conversation open = current.get().orElseThrow();
        if (name != null) {
            Profile profile = profiles.get()
                    .require(name, open.context().workspace(), open.setup().options());
            open = open.using(
                    setup -> setup.withProfile(profile).withOption(AgentsFeature.PROFILE.name(), profile.name()));
            current.set(open);
        }
        console.print("Profile: " + open.setup().profile().name());
    }
}
