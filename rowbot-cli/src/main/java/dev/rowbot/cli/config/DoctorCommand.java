package dev.rowbot.cli.config;

import com.google.inject.Injector;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.console.Table;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.json.Json;
import jakarta.inject.Inject;
import java.util.List;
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
        List<Check> checks = features.stream()
                .flatMap(feature -> checksOf(feature).stream())
                .distinct()
                .toList();
        output.list(
                checks,
                check -> Json.object(
                        "name", check.name(), "status", Texts.word(check.status()), "detail", check.detail()),
                new Table<Check>("Nothing to check.")
                        .column("STATUS", check -> Texts.word(check.status()))
                        .column("CHECK", Check::name)
                        .column("DETAIL", check -> check.detail().replaceAll("\\s*\n\\s*", " ")));
        return checks.stream().anyMatch(check -> check.status() == Check.Status.FAILED)
                ? ExitStatus.FAILED
                : ExitStatus.OK;
    }

    /** One broken feature must not hide what the others have to say. */
    private List<Check> checksOf(Feature feature) {
        try {
            return feature.checks(injector);
        } catch (RuntimeException e) {
            return List.of(
                    Check.failed("set-up", String.valueOf(Commands.explained(e).getMessage())));
        }
    }
}
