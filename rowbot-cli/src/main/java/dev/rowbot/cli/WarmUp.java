package dev.rowbot.cli;

import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.engine.json.Doc;
import dev.rowbot.engine.json.RecordType;
import dev.rowbot.ports.time.Background;
import java.util.List;
import picocli.CommandLine;

/** Loads on a second core, while Guice is wiring, the libraries that a turn is about to need. It changes nothing. */
final class WarmUp implements Runnable {
    @CommandLine.Command
    static final class Sample {
        @CommandLine.Option(names = "--option")
        String option = "";

        @CommandLine.Parameters
        String parameter = "";
    }

    record Arguments(@Doc("") String text) {}

    static void start(List<String> arguments) {
        String first = arguments.isEmpty() ? "--" : arguments.get(0);
        boolean takesTurn = first.equals("run")
                || first.equals("resume")
                || (first.startsWith("--") && !List.of("--version", "--help").contains(first));
        if (takesTurn && Runtime.getRuntime().availableProcessors() > 1) {
            Background.start("rowbot-warm-up", new WarmUp());
        }
    }

    @Override
    public void run() {
        new CommandLine(new Sample()).parseArgs("--option=a", "b");
        RecordType.of(Arguments.class).schema();
        JdbcStore.loadSqlite();
    }
}
