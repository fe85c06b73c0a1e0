package dev.rowbot.cli.config;

import com.google.inject.Injector;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.console.Table;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Faults;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.json.Json;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Check the set-up, and say what to do about anything that is wrong.")
final class DoctorCommand implements Callable<Integer> {
    private final List<Feature> features;
    private final Injector injector;

    @Mixin
    private final Output output;

    @Inject
    DoctorCommand(List<Feature> features, Injector injector, Output output) {
        this.features = features;
        this.injector = injector;
        this.output = output;
    }

    @Override
    public Integer call() {
        List<Check> checks = findings();
        output.list(
                checks,
                check -> Json.object(
                        "name", check.name(), "status", Texts.word(check.status()), "detail", check.detail()),
                new Table<Check>("Nothing to check.")
                        .column("STATUS", check -> Texts.word(check.status()))
                        .column("CHECK", Check::name)
                        .column("DETAIL", check -> check.detail().replaceAll("\\s*\n\\s*", " ")));
        return checks.stream().anyMatch(DoctorCommand::failed) ? ExitStatus.FAILED : ExitStatus.OK;
    }

    /** The worst come last, where the eye falls. A fault that stops several features is named once, and hides no other finding. */
    private List<Check> findings() {
        List<Check> checks = new ArrayList<>();
        Set<String> faults = new LinkedHashSet<>();
        for (Feature feature : features) {
            try {
                checks.addAll(feature.checks(injector));
            } catch (RuntimeException e) {
                faults.add(Faults.explained(e).getMessage());
            }
        }
        checks.stream().filter(DoctorCommand::failed).map(Check::detail).forEach(faults::remove);
        faults.forEach(fault -> checks.add(Check.failed("set-up", fault)));
        checks.sort(Comparator.comparing(Check::status));
        return checks;
    }

    private static boolean failed(Check check) {
        return check.status() == Check.Status.FAILED;
    }
}
