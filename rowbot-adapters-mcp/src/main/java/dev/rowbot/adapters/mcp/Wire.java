package dev.rowbot.adapters.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowbot.domain.RowbotException;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What the client and the server both hand to the SDK. */
final class Wire {
    static final Implementation ROWBOT =
            Implementation.builder("rowbot", "0.1.0").build();

    static final List<String> VERSIONS = List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");

    /** The most bytes in one message. */
    static final int LARGEST = 16 << 20;

    /** The catalog checks arguments, and a result is shown whatever its shape, so the SDK's own validator stays unloaded. */
    static final JsonSchemaValidator ANY_SHAPE =
            (schema, content) -> JsonSchemaValidator.ValidationResponse.asValid("");

    // Decimals keep their digits: an amount is sent as it was approved.
    private static final ObjectMapper JACKSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(JACKSON);

    private Wire() {}

    /** Passes on each line until the stream ends. A line that is too long is a {@code RowbotException}. */
    static void readLines(InputStream stream, Consumer<String> lines) throws IOException {
        var line = new ByteArrayOutputStream();
        byte[] chunk = new byte[1 << 16];
        for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
            int from = 0;
            for (int at = 0; at < count; at++) {
                if (chunk[at] == '\n') {
                    line.write(chunk, from, at - from);
                    lines.accept(line.toString(UTF_8));
                    line.reset();
                    from = at + 1;
                }
            }
            line.write(chunk, from, count - from);
            if (line.size() > LARGEST) {
                throw new RowbotException("A message was larger than " + (LARGEST >> 20) + " MB.");
            }
        }
        if (line.size() > 0) {
            lines.accept(line.toString(UTF_8));
        }
    }

    static void writeLine(OutputStream stream, Object message) throws IOException {
        stream.write((json(message) + "\n").getBytes(UTF_8));
        stream.flush();
    }

    static String json(Object value) {
        try {
            return JACKSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a JSON object. Any other text is an empty one. */
    static Map<String, Object> object(String text) {
        try {
            return requireNonNullElse(JACKSON.readerForMapOf(Object.class).readValue(text), Map.of());
        } catch (JsonProcessingException e) {
            return Map.of();
        }
    }
}
