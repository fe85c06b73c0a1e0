package dev.rowbot.adapters.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The single requests of streamable HTTP, with the server's credentials and the session's headers. */
final class HttpEndpoint {
    private static final String SESSION = "Mcp-Session-Id";
    private static final String EVENTS = "text/event-stream";

    private final String app;
    private final HttpAccess access;
    private final HttpClient client;
    private final Map<String, String> sessionHeaders = new ConcurrentHashMap<>();
    private volatile URI url;

    HttpEndpoint(String app, HttpAccess access, Duration connectLimit) {
        this.app = app;
        this.access = access;
        this.client = access.client().connectTimeout(connectLimit).build();
        this.url = access.server().url();
    }

    void speak(String protocolVersion) {
        sessionHeaders.put("MCP-Protocol-Version", protocolVersion);
    }

    /** Sends a message, and returns the text of each that comes back. */
    Flux<String> post(JSONRPCMessage message, ServerEvents events) {
        return exchange(
                events,
                HttpRequest.newBuilder()
                        .headers("Content-Type", "application/json", "Accept", "application/json, " + EVENTS)
                        .POST(HttpRequest.BodyPublishers.ofString(Wire.json(message))));
    }

    /** Opens the stream of {@code events}, after the last one that was read. */
    Flux<String> get(ServerEvents events) {
        HttpRequest.Builder request = HttpRequest.newBuilder().header("Accept", EVENTS);
        return exchange(events, events.lastId().isEmpty() ? request : request.header("Last-Event-ID", events.lastId()));
    }

    Mono<Void> endSession() {
        return sessionHeaders.containsKey(SESSION)
                ? exchange(new ServerEvents(), HttpRequest.newBuilder().DELETE())
                        .then()
                : Mono.empty();
    }

    // A request that was redirected or turned away did not run, so sending it again repeats nothing.
    private Flux<String> exchange(ServerEvents events, HttpRequest.Builder request) {
        return send(request)
                .flatMap(reply -> moved(reply) ? again(reply, request) : Mono.just(reply))
                .flatMap(reply ->
                        reply.status() == 401 && access.tokens().renew() ? again(reply, request) : Mono.just(reply))
                .flatMapMany(reply -> texts(reply, events));
    }

    private Mono<Reply> again(Reply unwanted, HttpRequest.Builder request) {
        return unwanted.body().then(send(request));
    }

    /** Reading and renewing tokens blocks, so neither happens on the caller's thread or the client's. */
    private Mono<Reply> send(HttpRequest.Builder request) {
        return Mono.fromFuture(() -> {
                    HttpRequest.Builder whole = request.copy().uri(url);
                    sessionHeaders.forEach(whole::setHeader);
                    access.logIn(whole);
                    return client.sendAsync(whole.build(), HttpResponse.BodyHandlers.ofPublisher());
                })
                .subscribeOn(Schedulers.boundedElastic())
                .publishOn(Schedulers.boundedElastic())
                .map(Reply::new);
    }

    /** Many servers add a slash this way. Credentials are never taken to another origin. */
    private boolean moved(Reply reply) {
        if (reply.status() != 307 && reply.status() != 308) {
            return false;
        }
        URI target = url.resolve(reply.header("Location"));
        boolean sameOrigin = target.resolve("/").equals(url.resolve("/"));
        if (sameOrigin) {
            url = target;
        }
        return sameOrigin;
    }

    private Flux<String> texts(Reply reply, ServerEvents events) {
        if (reply.status() / 100 != 2) {
            return reply.text()
                    .flatMapMany(text -> Flux.error(Faults.ofStatus(
                            app, reply.status(), reply.response().headers(), text)));
        }
        reply.response().headers().firstValue(SESSION).ifPresent(id -> sessionHeaders.putIfAbsent(SESSION, id));
        events.reconnected();
        return reply.header("Content-Type").toLowerCase(Locale.ROOT).contains(EVENTS)
                ? reply.body().concatMapIterable(events::read)
                : reply.text().flux();
    }

    private record Reply(HttpResponse<Flow.Publisher<List<ByteBuffer>>> response) {
        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        Flux<ByteBuffer> body() {
            return JdkFlowAdapter.flowPublisherToFlux(response.body()).concatMapIterable(buffers -> buffers);
        }

        Mono<String> text() {
            return body().collect(ByteArrayOutputStream::new, (all, buffer) -> {
                        byte[] bytes = new byte[buffer.remaining()];
                        buffer.get(bytes);
                        all.writeBytes(bytes);
                        Wire.requireSmall(all.size());
                    })
                    .map(all -> all.toString(UTF_8));
        }
    }
}
