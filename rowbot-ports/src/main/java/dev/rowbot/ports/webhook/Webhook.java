package dev.rowbot.ports.webhook;

import java.net.URI;
import java.util.Map;

/** Answers an outside service. Its requests come from no paired device, so it must check their signatures itself. */
@FunctionalInterface
public interface Webhook {
    Response handle(Request request);

    /**
     * A request as it arrived.
     *
     * @param url the address as the sender wrote it, with its query
     * @param headers by their names in lower case
     * @param body up to 1 MB, decoded as UTF-8
     */
    record Request(String method, URI url, Map<String, String> headers, String body) {}

    record Response(int status, String contentType, String body) {
        public static Response text(int status, String body) {
            return new Response(status, "text/plain; charset=utf-8", body);
        }
    }
}
