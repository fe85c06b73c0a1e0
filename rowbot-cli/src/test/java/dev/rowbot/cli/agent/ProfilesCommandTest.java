package dev.rowbot.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProfilesCommandTest {
    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @Test
    void theListHasTheBuiltInProfilesTheUsersAndTheReasonForOneThatDidNotLoad() throws IOException {
        Path folder = Files.createDirectories(cli.dataFolder().resolve("profiles"));
        Files.writeString(folder.resolve("scout.md"), "---\nmax-steps: 3\n---\nLook around.");
        Files.writeString(folder.resolve("typo.md"), "---\ntool: files\n---\n");

        assertThat(cli.run("profiles", "list", "--output", "json").rows())
                .extracting(row -> row.get("name"))
                .containsExactly("default", "read-only", "scout", "typo");
        assertThat(cli.run("profiles").out()).contains("tool is not known");
        assertThat(cli.run("profiles", "show", "scout").out()).contains("max-steps: 3", "Look around.");
    }

    @Test
    void aRunIsHeldToItsProfile() {
        cli.scripted().calls("write_file", Map.of("path", "a.txt", "content", "x"));

        assertThat(cli.run("run", "--profile", "read-only", "--fail-on-refusal", "Write")
                        .status())
                .isEqualTo(5);
        assertThat(cli.workspace()).isEmptyDirectory();
    }

    @Test
    void anUnknownProfileIsAUsageErrorWithTheChoices() {
        cli.scripted();

        var result = cli.run("run", "--profile", "readonly", "Hello");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("default, read-only");
    }
}
