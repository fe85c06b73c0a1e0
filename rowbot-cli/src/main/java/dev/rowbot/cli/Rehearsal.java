package dev.rowbot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.engine.json.Json;
import dev.rowbot.ports.time.StopSignal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/**
 * Runs the main commands once, in a scratch folder and against a model on the loopback address. The launcher records which
 * classes that loads, and archives them so that later starts are quick.
 */
public final class Rehearsal {
    private static final String CALL = Json.write(Map.of(
            "tool_calls",
            List.of(Map.of(
                    "index",
                    0,
                    "id",
                    "call_1",
                    "type",
                    "function",
                    "function",
                    Map.of("name", "run_command", "arguments", "{\"command\": \"echo hello | wc -c\"}")))));

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Main.tuneLibraries();
        Path scratch = Files.createTempDirectory("rowbot-rehearsal");
        HttpServer model = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        model.createContext("/", Rehearsal::reply);
        model.start();
        int failures;
        try {
            Invocation invocation = Main.invocation()
                    .movedTo(
                            Files.createDirectory(scratch.resolve("workspace")),
                            Map.of(
                                    "PATH",
                                    System.getenv("PATH"),
                                    "HOME",
                                    scratch.toString(),
                                    "OPENAI_BASE_URL",
                                    "http://127.0.0.1:" + model.getAddress().getPort(),
                                    "OPENAI_API_KEY",
                                    "rehearsal-only"));
            failures = Stream.of(
                            "config set model openai:rehearsal",
                            "run --approvals=block --max-steps=9 --workspace=. Hello",
                            "run --output=jsonl --conversation=a Hello",
                            "resume a --output=json",
                            "conversations show a",
                            "conversations",
                            "approvals --output=json",
                            "demo",
                            "--help",
                            "--version")
                    .mapToInt(line -> new Cli(Features.all(), invocation, new Lifetime()).run(List.of(line.split(" "))))
                    .sum();
            failures += session(invocation);
        } finally {
            model.stop(0);
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        System.exit(failures == 0 ? ExitStatus.OK : ExitStatus.FAILED);
    }

    private static int session(Invocation piped) throws IOException {
        Map<String, String> environment = new HashMap<>(piped.environment());
        environment.put("TERM", "xterm-256color");
        var invocation = new Invocation(
                environment, piped.folder(), piped.in(), piped.out(), piped.err(), () -> false, () -> true, () -> true);
        var keys = new PipedOutputStream();
        Terminal terminal = TerminalBuilder.builder()
                .system(false)
                .provider(TerminalBuilder.PROP_PROVIDER_JNI)
                .type("xterm-256color")
                .size(new Size(80, 24))
                .streams(new PipedInputStream(keys), piped.out())
                .build();
        var typist = new Thread(() -> {
            var pause = new StopSignal();
            for (String typed : List.of("", "Hello\r", "/steps\r/quit\r")) {
                try {
                    keys.write(typed.getBytes(UTF_8));
                    keys.flush();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                pause.await(Duration.ofMillis(600));
            }
        });
        typist.start();
        return new Cli(Features.all(), invocation, new Lifetime())
                .run(
                        List.of("--continue"),
                        binder -> binder.bind(Terminal.class).toInstance(terminal));
    }

    private static void reply(HttpExchange exchange) throws IOException {
        boolean hasResult = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("tool_call_id");
        String delta = hasResult ? "{\"content\": \"Done.\"}" : CALL;
        exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream body = exchange.getResponseBody()) {
            body.write(("data: {\"choices\": [{\"delta\": " + delta
                            + ", \"finish_reason\": \"stop\"}], \"usage\": {\"prompt_tokens\": 1, \"completion_tokens\": 1}}\n\ndata: [DONE]\n\n")
                    .getBytes(UTF_8));
        }
    }
}
