package dev.rowbot.adapters.mcp;

import dev.rowbot.domain.RowbotException;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * MCP on streamable HTTP. The SDK's own transport neither resumes a stream that the server closes nor notices that it has
 * ended, and it drops the session of a server that answers the optional GET with 404.
 */
final class StreamableTransport implements McpClientTransport {
    private final HttpEndpoint endpoint;
    private final Duration longestWait;
    private final Set<Object> unanswered = ConcurrentHashMap.newKeySet();
    private final Sinks.Empty<Void> closed = Sinks.empty();
    private volatile Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler = Function.identity();

    StreamableTransport(HttpEndpoint endpoint, Duration longestWait) {
        this.endpoint = endpoint;
        this.longestWait = longestWait;
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        return Mono.fromRunnable(() -> this.handler = handler);
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        if (message instanceof JSONRPCRequest request) {
            return ask(request);
        }
        boolean ready = message instanceof JSONRPCNotification news
                && news.method().equals(McpSchema.METHOD_NOTIFICATION_INITIALIZED);
        return endpoint.post(message, new ServerEvents()).then(ready ? Mono.fromRunnable(this::listen) : Mono.empty());
    }

    private Mono<Void> ask(JSONRPCRequest request) {
        var events = new ServerEvents();
        BooleanSupplier waiting = () -> unanswered.contains(request.id());
        unanswered.add(request.id());
        return follow(endpoint.post(request, events), events, waiting)
                .take(longestWait)
                .then(Mono.<Void>error(() -> new RowbotException(
                        "Its reply ended without an answer. Check that its address is an MCP server's.")))
                .onErrorComplete(fault -> !unanswered.remove(request.id()));
    }

    /** Hears what the server says unasked, if it offers a stream for that. */
    private void listen() {
        var events = new ServerEvents();
        follow(endpoint.get(events), events, () -> true).onErrorComplete().subscribe();
    }

    /** Hands on a stream's messages. While they are {@code wanted}, a stream whose events have ids is resumed when it ends. */
    private Flux<String> follow(Flux<String> first, ServerEvents events, BooleanSupplier wanted) {
        BooleanSupplier resumable =
                () -> wanted.getAsBoolean() && !events.lastId().isEmpty();
        Flux<String> resumed = Flux.defer(() -> resumable.getAsBoolean()
                        ? Mono.delay(events.pause()).thenMany(endpoint.get(events))
                        : Flux.empty())
                .doOnNext(this::receive)
                .repeat(resumable)
                .takeWhile(text -> wanted.getAsBoolean());
        return first.doOnNext(this::receive)
                .onErrorComplete(fault -> fault instanceof IOException && resumable.getAsBoolean())
                .concatWith(resumed)
                .takeUntilOther(closed.asMono());
    }

    private void receive(String text) {
        JSONRPCMessage message;
        try {
            message = McpSchema.deserializeJsonRpcMessage(Wire.MAPPER, text);
        } catch (IOException | RuntimeException notAMessage) {
            return;
        }
        if (message instanceof JSONRPCResponse response && response.id() != null) {
            unanswered.remove(response.id());
            if (response.result() instanceof Map<?, ?> result
                    && result.containsKey("capabilities")
                    && result.get("protocolVersion") instanceof String version) {
                endpoint.speak(version);
            }
        }
        handler.apply(Mono.just(message)).onErrorComplete().subscribe();
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.defer(
                () -> closed.tryEmitEmpty().isSuccess() ? endpoint.endSession().onErrorComplete() : Mono.empty());
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return Wire.MAPPER.convertValue(data, type);
    }

    @Override
    public List<String> protocolVersions() {
        return Wire.VERSIONS;
    }
}
