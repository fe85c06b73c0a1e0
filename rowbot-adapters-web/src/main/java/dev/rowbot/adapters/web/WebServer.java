package dev.rowbot.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.ports.webhook.Webhook;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Serves webhooks on loopback. */
public final class WebServer implements AutoCloseable {
    private final Javalin server;

    public WebServer(int port, Map<String, Webhook> webhooks) {
        server = Javalin.create(config -> {
                    config.routes.get("/hooks/{name}", http -> hook(webhooks, http));
                    config.routes.post("/hooks/{name}", http -> hook(webhooks, http));
                })
                .start("127.0.0.1", port);
    }

    private static void hook(Map<String, Webhook> webhooks, Context http) {
        Webhook webhook =
                Optional.ofNullable(webhooks.get(http.pathParam("name"))).orElseThrow(NotFoundResponse::new);
        Map<String, String> headers = new HashMap<>();
        http.headerMap().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        Webhook.Response response = webhook.handle(new Webhook.Request(
                http.req().getMethod(), URI.create(http.fullUrl()), headers, new String(http.bodyAsBytes(), UTF_8)));
        http.status(response.status()).contentType(response.contentType()).result(response.body());
    }

    public int port() {
        return server.port();
    }

    @Override
    public void close() {
        server.stop();
    }
}
