package dev.rowbot.testkit.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A request that a {@link ModelServer} received.
 *
 * @param target the path and query, or the whole address in a request meant for a proxy
 * @param headers by lower-case name
 */
public record ReceivedRequest(String method, String target, Map<String, String> headers, String body) {
    /** The body, as maps, lists and plain values. */
    public Map<String, Object> json() {
        try {
            return JSON.std.mapFrom(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The content of each message with this role: {@code system}, {@code user}, {@code assistant} or {@code tool}. */
    public List<String> contents(String role) {
        return objects("messages")
                .filter(message -> role.equals(message.get("role")))
                .map(message -> Objects.toString(message.get("content"), ""))
                .toList();
    }

    /** The tool results, oldest first. */
    public List<String> results() {
        return contents("tool");
    }

    private Stream<Map<?, ?>> objects(String field) {
        return json().get(field) instanceof List<?> list ? list.stream().map(item -> (Map<?, ?>) item) : Stream.empty();
    }

    static ReceivedRequest read(InputStream in) throws IOException {
        String[] start = line(in).split(" ", 3);
        Map<String, String> headers = new LinkedHashMap<>();
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] header = line.split(":", 2);
            headers.put(header[0].toLowerCase(Locale.ROOT), header[1].strip());
        }
        byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0")));
        return new ReceivedRequest(start[0], start[1], headers, new String(body, UTF_8));
    }

    private static String line(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
