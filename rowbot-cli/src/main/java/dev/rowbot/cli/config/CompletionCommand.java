package dev.rowbot.cli.config;

import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.Harmless;
import dev.rowbot.cli.setting.Setting;
import jakarta.inject.Inject;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Harmless
@Command(
        description = "Print a completion script for bash and zsh.",
        footer = {"%nIn ~/.bashrc or ~/.zshrc:", "  source <(rowbot completion)"})
final class CompletionCommand implements Runnable {
    private final Commands commands;
    private final Console console;

    @Parameters(arity = "0..1", paramLabel = "bash|zsh", description = "One script serves both.")
    String shell = "bash";

    @Inject
    CompletionCommand(Commands commands, Console console) {
        this.commands = commands;
        this.console = console;
    }

    @Override
    public void run() {
        Setting.oneOf(List.of("bash", "zsh"), shell);
        console.out().println(AutoComplete.bash("rowbot", commands.tree()));
    }
}
