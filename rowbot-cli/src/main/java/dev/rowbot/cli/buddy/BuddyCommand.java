package dev.rowbot.cli.buddy;

import com.google.inject.Injector;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Watch what is working and answer approvals, in a spare terminal.",
            "Without a terminal, prints how things stand and exits."
        },
        footer = {
            "%nExamples:",
            "  rowbot buddy",
            "  tmux split-window -h -l 48 rowbot buddy",
            "  rowbot buddy --watch --output json"
        })
final class BuddyCommand implements Runnable {
    private final Injector injector;
    private final Screen screen;
    private final Console console;

    @Mixin
    private final Output output;

    @Option(names = "--watch", description = "In place of the pane, print each change and notify, until interrupted.")
    boolean watch;

    @Inject
    BuddyCommand(Injector injector, Screen screen, Console console, Output output) {
        this.injector = injector;
        this.screen = screen;
        this.console = console;
        this.output = output;
    }

    @Override
    public void run() {
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        if (watch) {
            watch(rowbot);
        } else if (screen.isLive() && !output.isJson()) {
            injector.getInstance(Pane.class).run();
        } else {
            print(Board.of(rowbot));
        }
    }

    private void watch(Rowbot rowbot) {
        Notifier notifier = injector.getInstance(Notifier.class);
        StopSignal interruption = injector.getInstance(Lifetime.class).interruption();
        Map<String, Object> printed = Map.of();
        do {
            Board board = Board.of(rowbot);
            notifier.announce(board.approvals());
            if (!board.json().equals(printed)) {
                printed = board.json();
                print(board);
            }
        } while (!console.out().checkError() && !interruption.await(Board.REFRESH));
    }

    private void print(Board board) {
        if (output.isJson()) {
            console.json(board.json());
        } else {
            screen.print(BoardView.listing(board));
        }
    }
}
