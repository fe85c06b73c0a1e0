package dev.rowbot.adapters.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The installed PostgreSQL on a loopback port, started once for all the tests that take it as a parameter. */
final class PostgresServer implements AutoCloseable {
    static final String PASSWORD = "p@ss+word/1";

    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == PostgresServer.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(PostgresServer.class);
        }
    }

    private final Path folder = Files.createTempDirectory("rowbot-postgres");
    // The server refuses to run as root.
    private final boolean asNobody = System.getProperty("user.name").equals("root");
    private final int port;
    private int schemas;

    PostgresServer() throws IOException {
        this(NodesRaceTest.FULL);
    }

    PostgresServer(boolean fsync) throws IOException {

        Files.writeString(folder.resolve("password"), PASSWORD);
        if (asNobody) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "rowbot",
                "--pwfile=password",
                "--auth=password",
                "--no-sync",
                "--no-locale",
                "-E",
                "UTF8");
        port = freePort();
        Files.writeString(
                folder.resolve("data/postgresql.conf"),
                "port = " + port + "\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = " + fsync
                        + "\n",
                StandardOpenOption.APPEND);
        run("pg_ctl", "start", "-D", "data", "-l", "log");
    }

    /** Below the range that the system hands out, so that no other socket gets it while the server is down. */
    private static int freePort() throws IOException {
        while (true) {
            try (var free =
                    new ServerSocket(new Random().nextInt(15_000, 30_000), 1, InetAddress.getLoopbackAddress())) {
                return free.getLocalPort();
            } catch (BindException taken) {
                // Another one, then.
            }
        }
    }

    /** The address of a new, empty schema. */
    String newSchema() throws SQLException {
        String name = "test" + ++schemas;
        String url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=rowbot&password="
                + URLEncoder.encode(PASSWORD, UTF_8) + "&currentSchema=" + name;
        execute(url, "CREATE SCHEMA " + name);
        return url;
    }

    static void execute(String url, String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            new Sql(connection).execute(statement);
        }
    }

    int port() {
        return port;
    }

    /** Ends the server as a crash would, and starts it again. */
    void crash() throws IOException {
        run("pg_ctl", "restart", "-D", "data", "-l", "log", "-m", "immediate");
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
        deleteTree(folder);
    }

    static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                asNobody ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        command.add(find(program));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
    }

    /** Debian keeps the server's programs off the PATH. */
    private static String find(String program) throws IOException {
        Path debian = Path.of("/usr/lib/postgresql");
        if (!Files.isDirectory(debian)) {
            return program;
        }
        try (Stream<Path> versions = Files.list(debian)) {
            return versions.map(version -> version.resolve("bin").resolve(program))
                    .filter(Files::exists)
                    .findAny()
                    .map(Path::toString)
                    .orElse(program);
        }
    }
}
