package dev.rowbot.adapters.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.schema.SchemaValidator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSchemaValidatorTest {
    private static final String ORDER = """
            {"type": "object", "required": ["id"], "additionalProperties": false,
             "$defs": {"line": {"type": "object", "properties": {"count": {"type": "integer", "minimum": 1}}}},
             "properties": {"id": {"type": "string", "pattern": "^A-\\\\d+$"}, "state": {"enum": ["open", "paid"]},
                            "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}}}}""";

    private final SchemaValidator validator = new JsonSchemaValidator();

    @Test
    void aValueThatFitsHasNoProblems() {
        assertThat(validator.problems(ORDER, "{\"id\": \"A-17\", \"lines\": [{\"count\": 2.0}]}"))
                .isEmpty();
    }

    @Test
    void everyFaultIsNamedWithItsPlaceAndWhatWouldFit() {
        assertThat(validator.problems(ORDER, "{\"state\": \"late\", \"lines\": [{\"count\": \"2\"}], \"note\": 1}"))
                .hasSize(4)
                .anyMatch(problem -> problem.contains("required property 'id'"))
                .anyMatch(problem -> problem.startsWith("$.state") && problem.contains("\"open\", \"paid\""))
                .anyMatch(problem -> problem.startsWith("$.lines[0].count") && problem.contains("integer expected"))
                .anyMatch(problem -> problem.contains("'note'"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "{} {}", "Sure! {}"})
    void textThatIsNotJsonIsAProblemOfTheValue(String text) {
        assertThat(validator.problems("{}", text)).singleElement().asString().startsWith("Not valid JSON");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://json-schema.org/draft-04/schema#",
                "http://json-schema.org/draft-07/schema#",
                "https://json-schema.org/draft-07/schema",
                "https://json-schema.org/draft/2019-09/schema",
                "https://json-schema.org/draft/2020-12/schema"
            })
    void theUsualDraftsAreKnownOffline(String draft) {
        validator.requireValid("{\"$schema\": \"" + draft + "\", \"type\": \"string\"}");

        assertThat(validator.problems("{\"$schema\": \"" + draft + "\", \"type\": \"string\"}", "1"))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "{\"$ref\": \"#\"}",
                "{\"$ref\": \"#/$defs/absent\"}",
                "{\"pattern\": \"(\"}",
                "{\"pattern\": \"^(.*a){30}$\"}"
            })
    void aSchemaThatCannotWorkIsRefused(String schema) {
        assertThatThrownBy(() -> validator.problems(schema, "\"" + "a".repeat(60) + "!\""))
                .isInstanceOf(RowbotException.class)
                .hasMessageStartingWith("The schema");
    }

    @Test
    void nothingThatASchemaNamesIsFetched(@TempDir Path folder) throws IOException {
        var requests = new AtomicInteger();
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            String web = "http://127.0.0.1:" + server.getAddress().getPort() + "/schema.json";
            String file = Files.writeString(folder.resolve("schema.json"), "{}")
                    .toUri()
                    .toString();
            for (String member : List.of("$ref\": \"" + web, "$ref\": \"" + file, "$schema\": \"" + web)) {
                assertThatThrownBy(() -> validator.problems("{\"" + member + "\"}", "1"))
                        .isInstanceOf(RowbotException.class);
            }
            assertThat(requests).hasValue(0);
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"type": "text"}                         | $.type
        {"properties": {"a": {"type": "int"}}}   | $.properties.a.type
        {"required": "a"}                        | $.required
        """)
    void aSlipInASchemaIsNamedWhereItMustBeValid(String schema, String place) {
        validator.requireValid(ORDER);

        assertThatThrownBy(() -> validator.requireValid(schema)).hasMessageContaining(place);
    }
}
