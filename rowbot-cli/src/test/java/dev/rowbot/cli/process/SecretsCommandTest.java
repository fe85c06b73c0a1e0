package dev.rowbot.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SecretsCommandTest {
    private static final String KEY = "sk-live-0123456789";

    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @Test
    void aValueIsPipedInListedByNameAndRemoved() {
        assertThat(cli.piping(KEY + "\r\n").run("secrets", "set", "DEPLOY_KEY").out())
                .contains("Stored DEPLOY_KEY");

        assertThat(cli.run("secrets").out()).contains("DEPLOY_KEY").doesNotContain(KEY);
        assertThat(cli.run("secrets", "remove", "DEPLOY_KEY").status()).isZero();
        assertThat(cli.run("secrets", "list", "--output", "json").rows()).isEmpty();
    }

    @Test
    void aValueGivenAsAnArgumentIsRefusedWithoutBeingRepeated() {
        for (CliExtension.Result result :
                List.of(cli.run("secrets", "set", "A", KEY), cli.run("secrets", "set", "A=" + KEY))) {
            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).contains("pipe in the value").doesNotContain(KEY);
        }
    }

    @Test
    void aStoredValueThatACommandPrintsReachesNeitherTheModelNorAnyFile() throws IOException {
        cli.piping(KEY).run("secrets", "set", "DEPLOY_KEY");
        Files.writeString(cli.workspace().resolve("notes.txt"), KEY + "\n" + "filler\n".repeat(10_000));
        cli.scripted().calls("run_command", Map.of("command", "cat notes.txt")).says("Done.");

        CliExtension.Result result = cli.run("run", "--output", "json", "Read the notes");

        assertThat(result.out() + result.err() + cli.scripted().lastRead())
                .contains("[secret DEPLOY_KEY]")
                .doesNotContain(KEY);
        for (Path folder : List.of(cli.dataFolder(), cli.filesFolder())) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(path -> Files.isRegularFile(path) && !path.endsWith("secrets"))
                        .toList()) {
                    assertThat(new String(Files.readAllBytes(file), UTF_8).contains(KEY))
                            .as("%s holds the key", file)
                            .isFalse();
                }
            }
        }
    }
}
