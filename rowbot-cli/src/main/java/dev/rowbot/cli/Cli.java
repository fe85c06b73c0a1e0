package dev.rowbot.cli;

import com.google.inject.Binder;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.TypeLiteral;
import com.google.inject.util.Modules;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.console.Suggestions;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.Feature;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine;

/** One run of the command: wires the features, and builds only the subcommand that was asked for. */
final class Cli {
    private static final String VERSION = "0.1.0";

    private final List<Feature> features;
    private final Invocation invocation;
    private final Lifetime lifetime;

    Cli(List<Feature> features, Invocation invocation, Lifetime lifetime) {
        this.features = List.copyOf(features);
        this.invocation = invocation;
        this.lifetime = lifetime;
    }

    /** Returns the exit status. {@code overrides} replace the features' own bindings. */
    int run(List<String> arguments, Module... overrides) {
        try (lifetime) {
            String first = arguments.isEmpty() ? "" : arguments.get(0);
            if (first.equals("--version") || first.equals("-V")) {
                new Console(invocation).print("rowbot " + VERSION);
                return ExitStatus.OK;
            }
            Module wiring = overrides.length == 0
                    ? this::wire
                    : Modules.override(this::wire).with(overrides);
            Injector injector = Guice.createInjector(wiring);
            Commands commands = injector.getInstance(Commands.class);
            for (Feature feature : features) {
                Class<?> command = feature.commands().get(first);
                if (command != null) {
                    return commands.run("rowbot " + first, command, arguments.subList(1, arguments.size()));
                }
            }
            return commands.reporting(() -> withoutSubcommand(first, commands));
        }
    }

    private int withoutSubcommand(String first, Commands commands) {
        Map<String, Class<?>> all = new TreeMap<>();
        features.forEach(feature -> all.putAll(feature.commands()));
        if (!List.of("", "-h", "--help", "help").contains(first)) {
            throw new UsageException("There is no command '" + first + "'."
                    + Suggestions.didYouMean(first, all.keySet()) + "\nSee: rowbot --help");
        }
        var root = new CommandLine(CommandLine.Model.CommandSpec.create().name("rowbot"));
        all.forEach((name, command) -> root.addSubcommand(name, commands.build(name, command)));
        new Console(invocation).print(root.getUsageMessage());
        return ExitStatus.OK;
    }

    private void wire(Binder binder) {
        binder.bind(Invocation.class).toInstance(invocation);
        binder.bind(Lifetime.class).toInstance(lifetime);
        binder.bind(new TypeLiteral<List<Feature>>() {}).toInstance(features);
        features.forEach(binder::install);
    }
}
