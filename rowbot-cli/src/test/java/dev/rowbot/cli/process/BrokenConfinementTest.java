package dev.rowbot.cli.process;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import dev.rowbot.engine.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** bubblewrap is installed but fails, as in most containers. */
class BrokenConfinementTest {
    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @BeforeEach
    void breakBubblewrap(@TempDir Path programs) throws IOException {
        Path bwrap = Files.writeString(
                programs.resolve("bwrap"),
                "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n");
        Files.setPosixFilePermissions(bwrap, PosixFilePermissions.fromString("rwx------"));
        cli.env("PATH", programs + ":" + System.getenv("PATH"));
        cli.scripted().calls("run_command", Map.of("command", "echo hello")).says("Done.");
    }

    @Test
    void aCommandStillRunsAndItsStepSaysThatItWasNotConfined() {
        assertThat(step()).containsEntry("output", "hello\n").containsEntry("confined", false);
        assertThat(cli.run("doctor").out()).contains("setting up uid map", "commands run unconfined");
    }

    @Test
    void whereConfinementIsRequiredItIsRefused() {
        cli.run("config", "set", "shell.confinement", "required");

        assertThat(step()).containsEntry("status", "refused");
        assertThat(cli.run("doctor").out()).contains("refuses every command");
    }

    private Map<String, Object> step() {
        List<?> steps = (List<?>) requireNonNull(
                cli.run("run", "--output", "json", "Greet").json().get("steps"));
        return Json.readObject(Json.write(steps.get(0)));
    }
}
