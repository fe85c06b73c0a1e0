package dev.rowbot.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputSchemaTest {
    private static final String SCHEMA = """
            {"type": "object", "required": ["count"], "properties": {"count": {"type": "integer", "minimum": 0}}}
            """;

    @RegisterExtension
    final CliExtension cli = new CliExtension();

    private CliExtension.Result run(String schema, String format) throws IOException {
        Files.writeString(cli.workspace().resolve("schema.json"), schema);
        return cli.run("run", "Count", "--conversation", "c", "--output-schema", "schema.json", "--output", format);
    }

    @Test
    void theResultIsCheckedCorrectedAndPrintedAlone() throws IOException {
        cli.scripted().says("{\"count\": -1}").says("```json\n{\"count\": 3}\n```");

        assertThat(run("\uFEFF" + SCHEMA.replace("\n", "\r\n"), "text").out())
                .isEqualToIgnoringNewLines("{\"count\":3}");
        assertThat(cli.scripted().lastRead()).contains("count");
    }

    @Test
    void aResultThatNeverFitsFailsTheRunAndPrintsNothing() throws IOException {
        cli.scripted().says("three").says("[]").says("{}");

        var result = run(SCHEMA, "text");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(cli.scripted().requests()).hasSize(3);
    }

    @Test
    void aResumeNeedsNeitherTheOptionNorTheFileAndTheNextTurnIsFree() throws IOException {
        cli.scripted()
                .calls("run_command", Map.of("command", "touch counted"))
                .says("three")
                .says("{\"count\": 3}")
                .says("Bye.");
        Object card = ((Map<?, ?>) ((List<?>) run(SCHEMA, "json").json().get("approvals")).get(0)).get("id");
        Files.delete(cli.workspace().resolve("schema.json"));
        cli.run("approvals", "deny", card.toString());

        assertThat(cli.run("resume", "c", "--output", "json").json()).containsEntry("result", Map.of("count", 3));
        assertThat(cli.run("run", "Thanks", "--conversation", "c", "--output", "json")
                        .json())
                .containsEntry("status", "done")
                .doesNotContainKey("result");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[]", "{\"type\": \"text\"}", "{\"$ref\": \"#/$defs/missing\"}"})
    void anUnusableSchemaIsAUsageErrorBeforeTheModelIsAsked(String schema) throws IOException {
        var model = cli.scripted();

        assertThat(run(schema, "text").status()).isEqualTo(2);
        assertThat(model.requests()).isEmpty();
    }
}
