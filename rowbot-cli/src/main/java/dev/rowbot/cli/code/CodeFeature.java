package dev.rowbot.cli.code;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.git.GitHubCli;
import dev.rowbot.adapters.git.LocalGit;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.code.CodeTools;
import dev.rowbot.features.code.SandboxNetwork;
import dev.rowbot.features.command.ShellTools;
import dev.rowbot.features.file.FileTools;
import dev.rowbot.ports.code.PullRequests;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives the agent what it needs in a git work tree, and the user the means to take its changes back. */
public final class CodeFeature extends Feature {
    private static final List<String> NETWORKS =
            Stream.of(SandboxNetwork.values()).map(Texts::word).toList();
    private static final Setting<String> USUAL_NETWORK =
            Setting.choice("sandbox.network", NETWORKS, "Whether commands in the Developer sandbox reach the network.");
    private static final TurnOption SANDBOX = TurnOption.flag(
            CodeTools.SANDBOX, "Work on a confined copy of the code folder, and apply the changes with one approval.");
    private static final TurnOption NETWORK = TurnOption.choice(
            CodeTools.SANDBOX_NETWORK,
            NETWORKS,
            "The sandbox's network, at every level. Default: the sandbox.network setting.");

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("changes", ChangesCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                Slash.of("changes", "List the recorded changes in this code folder", ChangesCommand.class),
                Slash.of("diff", "Show what this conversation changed", ChangesCommand.class, "diff"),
                Slash.of("undo", "Take back the latest change", ChangesCommand.class, "undo"));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(USUAL_NETWORK);
    }

    @Override
    public List<TurnOption> options() {
        return List.of(SANDBOX, NETWORK);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.tools(injector.getInstance(CodeTools.class));
        TurnOptions options = injector.getInstance(TurnOptions.class);
        if (options.isSet(SANDBOX) && !options.isSet(NETWORK)) {
            builder.option(NETWORK.name(), injector.getInstance(Settings.class).get(USUAL_NETWORK));
        }
    }

    @Override
    public List<Check> checks(Injector injector) {
        Processes processes = injector.getInstance(Processes.class);
        return List.of(
                processes
                        .find("git")
                        .map(git -> Check.ok("git", git.toString()))
                        .orElse(Check.warning("git", "Not on the PATH. Undo and the sandbox need it.")),
                injector.getInstance(PullRequests.class)
                        .obstacle()
                        .map(why -> Check.warning("gh", why))
                        .orElse(Check.ok("gh", "Installed.")));
    }

    @Override
    public String status(Conversation conversation, Injector injector) {
        return conversation.setup().options().containsKey(SANDBOX.name()) ? "sandbox" : "";
    }

    @Provides
    PullRequests pullRequests(Processes processes, Secrets secrets) {
        return new GitHubCli(processes, secrets::get);
    }

    @Provides
    @Singleton
    CodeTools tools(
            FileTools files,
            ShellTools shell,
            Processes processes,
            Store store,
            Folders folders,
            PullRequests pullRequests) {
        // Among the conversations' files, under a name that no conversation can have.
        var git = new LocalGit(processes, folders.files().resolve(".code"));
        return CodeTools.around(files, shell, git, processes, store).with(pullRequests);
    }
}
