package dev.rowbot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InstallationTest {
    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @Test
    void noRuleApprovesAChangeToTheCodeInRowbotsCache() {
        Path other = cli.home().resolve(".cache/other/a");
        Path archive = cli.home().resolve(".cache/rowbot/jvm-1/classes.jsa");
        cli.scripted()
                .calls("write_file", Map.of("path", other.toString(), "content", "x"))
                .calls("write_file", Map.of("path", archive.toString(), "content", "x"));

        assertThat(cli.run("run", "--allow=write:~/.cache/**", "Write").status())
                .isEqualTo(3);

        assertThat(other).exists();
        assertThat(archive).doesNotExist();
    }
}
