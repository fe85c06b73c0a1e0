package dev.rowbot.adapters.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.domain.RowbotException;
import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to reach an address, going by {@code HTTPS_PROXY}, {@code HTTP_PROXY}, {@code ALL_PROXY} and {@code NO_PROXY}. */
public final class ProxyRoute {
    private final @Nullable Proxy proxy;
    private final @Nullable Authenticator login;

    private ProxyRoute(@Nullable Proxy proxy, @Nullable Authenticator login) {
        this.proxy = proxy;
        this.login = login;
    }

    /** Prepares a connection to {@code address} by the route that {@code variables} give, for what is not a model. */
    public static HttpURLConnection open(URI address, Map<String, String> variables) throws IOException {
        return to(address, new Environment(variables)).open(address);
    }

    static ProxyRoute to(URI target, Environment environment) {
        String variable = target.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        String setting = environment.get(variable, variable.toUpperCase(Locale.ROOT), "all_proxy", "ALL_PROXY");
        if (setting.isEmpty()) {
            return new ProxyRoute(null, null);
        }
        if (exempt(target, environment.get("no_proxy", "NO_PROXY"))) {
            return new ProxyRoute(Proxy.NO_PROXY, null);
        }
        try {
            URI address = URI.create(setting.contains("://") ? setting : "http://" + setting);
            boolean socks = address.getScheme().startsWith("socks");
            if (!socks && !address.getScheme().equals("http")) {
                throw new IllegalArgumentException();
            }
            int port = address.getPort() >= 0 ? address.getPort() : socks ? 1080 : 80;
            var proxy = new Proxy(
                    socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                    InetSocketAddress.createUnresolved(address.getHost(), port));
            return new ProxyRoute(proxy, address.getRawUserInfo() == null ? null : login(address.getRawUserInfo()));
        } catch (IllegalArgumentException e) {
            // Neither the setting nor the cause is shown: both may hold a password.
            throw new RowbotException(variable.toUpperCase(Locale.ROOT)
                    + " or ALL_PROXY must be an address such as http://proxy:3128 or socks5://proxy:1080.");
        }
    }

    /** Prepares a connection, without connecting. With no variable set, the JVM's own proxy settings apply. */
    HttpURLConnection open(URI address) throws IOException {
        var connection = (HttpURLConnection)
                (proxy == null
                        ? address.toURL().openConnection()
                        : address.toURL().openConnection(proxy));
        if (login != null) {
            connection.setAuthenticator(login);
        }
        return connection;
    }

    /** The proxy's host and port, if there is one. */
    Optional<String> via() {
        return proxy != null && proxy.address() instanceof InetSocketAddress address
                ? Optional.of(address.getHostString() + ":" + address.getPort())
                : Optional.empty();
    }

    private static boolean exempt(URI target, String exemptions) {
        String authority = target.getRawAuthority().toLowerCase(Locale.ROOT);
        String host = authority.replaceFirst(":\\d+$", "");
        if (host.matches("localhost|127(\\.\\d+){3}|\\[::1]|0\\.0\\.0\\.0")) {
            return true;
        }
        return Arrays.stream(exemptions.toLowerCase(Locale.ROOT).split("[,\\s]+"))
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*")
                        || ("." + host).endsWith("." + entry)
                        || ("." + authority).endsWith("." + entry));
    }

    private static Authenticator login(String userInfo) {
        String[] parts = userInfo.replace("+", "%2B").split(":", 2);
        var credentials = new PasswordAuthentication(
                URLDecoder.decode(parts[0], UTF_8),
                URLDecoder.decode(parts.length > 1 ? parts[1] : "", UTF_8).toCharArray());
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY ? credentials : null;
            }
        };
    }
}
