package dev.rowbot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.engine.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A data folder that rowbot 0.1.0 wrote. When one of these fails, add a migration; never change the folder. */
class StoredDataFolderTest {
    private static final Path STORED = Path.of("src/test/resources/data-folders/0.1.0");

    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @BeforeEach
    void restore() throws IOException, SQLException {
        Path data = Files.createDirectories(cli.dataFolder());
        try (Stream<Path> files = Files.list(STORED.resolve("data"))) {
            for (Path file : files.toList()) {
                Files.copy(file, data.resolve(file.getFileName()));
            }
        }
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("rowbot.db"));
                var statement = database.createStatement()) {
            statement.executeUpdate(stored("rowbot.sql"));
        }
    }

    private String stored(String name) throws IOException {
        return Files.readString(STORED.resolve(name))
                .replace("{root}", cli.workspace().getParent().toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"asked", "auto", "hands-off", "delegated", "waiting", "crashed"})
    void everyConversationShowsAsItDidAndGoesOn(String name) throws IOException {
        Map<String, Object> then = Json.readObject(stored("shown/" + name + ".json"));

        assertHolds(cli.run("conversations", "show", name, "--output=json").json(), then);

        cli.scripted().says("Still here.");
        assertThat(cli.run("run", "--conversation", name, "Go on").status()).isEqualTo(name.equals("waiting") ? 3 : 0);
    }

    @Test
    void theWaitingApprovalCanStillBeGiven() {
        cli.scripted().says("Written.");
        Object card = cli.run("approvals", "--output=json").rows().get(0).get("id");

        cli.run("approvals", "approve", card.toString());

        assertThat(cli.run("resume", "waiting").out()).contains("Written.");
        assertThat(cli.workspace().resolve("approved-later")).content(UTF_8).isEqualTo("Grüße\n");
    }

    @Test
    void theSettingsAndRulesStillHold() {
        cli.scripted().calls("run_command", Map.of("command", "curl --version")).says("Refused.");

        assertThat(cli.run("config", "get", "model").out()).contains("openai:scripted");
        assertThat(cli.run("run", "--approvals=hands-off", "--fail-on-refusal", "Fetch")
                        .status())
                .isEqualTo(5);
    }

    /** Later versions may add members to an object, and change nothing else. */
    private static void assertHolds(Object now, Object then) {
        if (then instanceof Map<?, ?> members && now instanceof Map<?, ?> current) {
            members.forEach((name, value) -> assertHolds(current.get(name), value));
        } else if (then instanceof List<?> items && now instanceof List<?> current) {
            assertThat(current).zipSatisfy(items, StoredDataFolderTest::assertHolds);
        } else {
            assertThat(now).isEqualTo(then);
        }
    }
}
