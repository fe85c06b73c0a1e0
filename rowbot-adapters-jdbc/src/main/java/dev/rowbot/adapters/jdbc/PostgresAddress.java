package dev.rowbot.adapters.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowbot.domain.RowbotException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Optional;
import org.postgresql.ds.PGSimpleDataSource;

/** Where a PostgreSQL database is, and who connects to it. */
public final class PostgresAddress {
    private static final int CONNECTIONS = 10;

    private final PGSimpleDataSource source = new PGSimpleDataSource();

    private PostgresAddress() {}

    /** Reads an address as psql or as JDBC spells it, without connecting. No error repeats it, as it may hold a password. */
    public static PostgresAddress parse(String url) {
        var address = new PostgresAddress();
        address.source.setApplicationName("rowbot");
        address.source.setTcpKeepAlive(true);
        address.source.setLoginTimeout(10);
        try {
            if (url.matches("(?i)postgres(ql)?://.+")) {
                address.read(new URI(url));
            } else {
                address.source.setUrl(url);
            }
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new RowbotException(
                    "That is not a PostgreSQL address. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
                            + "with special characters percent-encoded, or jdbc:postgresql://HOST:PORT/DATABASE?user=USER.");
        }
        return address;
    }

    public Optional<String> password() {
        return Optional.ofNullable(source.getPassword());
    }

    Database pooled() {
        var pool = new HikariDataSource();
        pool.setDataSource(source);
        pool.setPoolName("rowbot");
        pool.setMinimumIdle(1);
        pool.setMaximumPoolSize(CONNECTIONS);
        return new Postgres(pool, pool::close);
    }

    private void read(URI uri) {
        String[] userAndHost = requireNonNullElse(uri.getRawAuthority(), "").split("@", -1);
        if (userAndHost.length > 2) {
            throw new IllegalArgumentException();
        }
        String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
        source.setUrl("jdbc:postgresql://" + userAndHost[userAndHost.length - 1]
                + (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath()) + query);
        if (userAndHost.length == 2) {
            String[] login = userAndHost[0].split(":", 2);
            source.setUser(decoded(login[0]));
            if (login.length == 2) {
                source.setPassword(decoded(login[1]));
            }
        }
    }

    private static String decoded(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
