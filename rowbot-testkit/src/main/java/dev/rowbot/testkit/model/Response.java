package dev.rowbot.testkit.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;

/** What a {@link ModelServer} does about one request. */
@FunctionalInterface
public interface Response {
    /** Writes a whole HTTP response, or misbehaves. */
    void send(Socket client) throws IOException;

    /** A JSON body. Each of {@code headers} is a line such as {@code Retry-After: 2}. */
    static Response json(int status, String body, String... headers) {
        var head = new StringBuilder("HTTP/1.1 " + status + " Scripted\r\nContent-Type: application/json\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        return raw(head + "Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
    }

    /** A complete stream of server-sent events with this data. */
    static Response events(String... data) {
        return unfinishedEvents(data).then(raw("0\r\n\r\n"));
    }

    /** The start of a stream, after which the server is silent. */
    static Response unfinishedEvents(String... data) {
        var text = new StringBuilder(
                "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n");
        for (String datum : data) {
            String event = "data: " + datum.strip().replace("\n", "\ndata: ") + "\n\n";
            text.append(Integer.toHexString(event.getBytes(UTF_8).length))
                    .append("\r\n")
                    .append(event)
                    .append("\r\n");
        }
        return raw(text.toString());
    }

    /** No answer, for as long as the client waits. */
    static Response silence() {
        return raw("");
    }

    /** Closes the connection. */
    static Response hangUp() {
        return Socket::close;
    }

    /** Exactly these bytes. */
    static Response raw(String http) {
        return client -> client.getOutputStream().write(http.getBytes(UTF_8));
    }

    default Response then(Response next) {
        return client -> {
            send(client);
            next.send(client);
        };
    }
}
