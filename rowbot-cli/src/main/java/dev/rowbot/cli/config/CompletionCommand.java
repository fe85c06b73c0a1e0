package dev.rowbot.cli.config;

import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.Harmless;
import jakarta.inject.Inject;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Harmless
@Command(
        description = "Print a completion script for bash and zsh.",
        footer = {"%nIn ~/.bashrc or ~/.zshrc:", "  source <(rowbot completion)"})
final class CompletionCommand implements Runnable {
    private final Commands commands;
    private final Console console;

    @Inject
    CompletionCommand(Commands commands, Console console) {
        this.commands = commands;
        this.console = console;
    }

    @Override
    public void run() {
        console.out().println(AutoComplete.bash("rowbot", commands.tree()));
    }
}
