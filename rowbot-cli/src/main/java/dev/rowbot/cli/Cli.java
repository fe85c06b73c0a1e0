package dev.rowbot.cli;

import com.google.inject.Module;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Wiring;
import java.util.List;

/** One run of the command: wires the features, and builds only the subcommand that was asked for. */
final class Cli {
    private static final String VERSION = "0.1.0";

    private final Wiring wiring;

    Cli(List<Feature> features, Invocation invocation, Lifetime lifetime) {
        this.wiring = new Wiring(features, invocation, lifetime);
    }

    /** Returns the exit status. {@code overrides} replace the features' own bindings. */
    int run(List<String> arguments, Module... overrides) {
        try (Lifetime lifetime = wiring.lifetime()) {
            String first = arguments.isEmpty() ? "" : arguments.get(0);
            if (first.equals("--version") || first.equals("-V")) {
                new Console(wiring.invocation()).print("rowbot " + VERSION);
                return ExitStatus.OK;
            }
            return wiring.injector(overrides).getInstance(Commands.class).dispatch(arguments);
        }
    }
}
