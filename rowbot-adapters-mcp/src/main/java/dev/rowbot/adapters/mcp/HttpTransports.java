package dev.rowbot.adapters.mcp;

import dev.rowbot.ports.app.AppServer;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.customizer.McpHttpClientTransportAuthorizationErrorHandler;
import io.modelcontextprotocol.client.transport.customizer.McpSyncHttpClientRequestCustomizer;
import io.modelcontextprotocol.spec.McpClientTransport;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** Sets the SDK's HTTP transports up with a server's headers and tokens. Neither follows a redirect with them. */
final class HttpTransports {
    /**
     * The last is the one that is asked for. From 2025-11-25 a server may close a call's stream and expect to be polled,
     * which the SDK's transport cannot do.
     */
    private static final List<String> VERSIONS = List.of("2024-11-05", "2025-03-26", "2025-11-25", "2025-06-18");

    private HttpTransports() {}

    @SuppressWarnings("deprecation") // imported files still name servers with the older transport
    static McpClientTransport to(AppServer.Remote server, Tokens tokens, Routes routes, Duration connectLimit) {
        URI url = server.url();
        String origin = url.getScheme() + "://" + url.getRawAuthority();
        String path = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        McpSyncHttpClientRequestCustomizer credentials = (request, method, endpoint, body, context) -> {
            server.headers().forEach(request::setHeader);
            routes.logIn(request, url);
            tokens.authorization().ifPresent(value -> request.setHeader("Authorization", value));
        };
        if (server.legacySse()) {
            return HttpClientSseClientTransport.builder(origin)
                    .clientBuilder(routes.client(url))
                    .sseEndpoint(path)
                    .jsonMapper(Wire.MAPPER)
                    .maxResponseSize(Wire.LARGEST)
                    .connectTimeout(connectLimit)
                    .httpRequestCustomizer(credentials)
                    .build();
        }
        return HttpClientStreamableHttpTransport.builder(origin)
                .clientBuilder(routes.client(url))
                .endpoint(path)
                .supportedProtocolVersions(VERSIONS)
                .jsonMapper(Wire.MAPPER)
                .maxResponseSize(Wire.LARGEST)
                .connectTimeout(connectLimit)
                .httpRequestCustomizer(credentials)
                // A request that was turned away with 401 did not run, so sending it with a new token repeats nothing.
                .authorizationErrorHandler(McpHttpClientTransportAuthorizationErrorHandler.fromSync(
                        (request, response, context) -> response.statusCode() == 401 && tokens.renew()))
                .build();
    }
}
