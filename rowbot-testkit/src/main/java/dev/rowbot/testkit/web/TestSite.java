package dev.rowbot.testkit.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

/** A web server on a free loopback port, which remembers what it was asked. */
public final class TestSite implements AutoCloseable {
    private final Map<String, HttpHandler> pages = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    public TestSite() {
        this(Optional.empty());
    }

    /** Serves https with the certificate of {@code tls}. */
    public TestSite(SSLContext tls) {
        this(Optional.of(tls));
    }

    private TestSite(Optional<SSLContext> tls) {
        try {
            server = tls.isPresent() ? secured(tls.get()) : HttpServer.create();
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** Such as {@code localhost:41234}. */
    public String address() {
        return "localhost:" + port();
    }

    public String url(String path) {
        return (server instanceof HttpsServer ? "https://" : "http://") + address() + path;
    }

    /** Each as its method, its path with the query, and its body if it has one. Requests for icons are left out. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    public TestSite page(String path, String html) {
        return file(path, html.getBytes(UTF_8), "Content-Type", "text/html; charset=utf-8");
    }

    /** Serves {@code body} with headers given as names and values in turn. */
    public TestSite file(String path, byte[] body, String... headers) {
        return on(path, exchange -> send(exchange, 200, body, headers));
    }

    /** Redirects with status 307, which keeps the method. */
    public TestSite redirect(String path, String location) {
        return on(path, exchange -> send(exchange, 307, new byte[0], "Location", location));
    }

    public TestSite on(String path, HttpHandler handler) {
        pages.put(path, handler);
        return this;
    }

    public static void send(HttpExchange exchange, int status, byte[] body, String... headers) throws IOException {
        for (int at = 0; at < headers.length; at += 2) {
            exchange.getResponseHeaders().add(headers[at], headers[at + 1]);
        }
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    private static HttpServer secured(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            if (!path.equals("/favicon.ico")) {
                requests.add((exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body).strip());
            }
            pages.getOrDefault(path, missing -> send(missing, 404, "Not found".getBytes(UTF_8)))
                    .handle(exchange);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
