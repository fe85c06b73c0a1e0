package dev.rowbot.domain.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.RowbotException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code HTTPS_PROXY}, {@code HTTP_PROXY}, {@code ALL_PROXY} and {@code NO_PROXY} say, in either case of letters. */
public final class Proxies {
    /** A proxy. {@code user} is empty if it takes no login. */
    public record Server(boolean socks, String host, int port, String user, String password) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    private final Map<String, String> variables;

    public Proxies(Map<String, String> variables) {
        this.variables = variables;
    }

    /** The proxy for {@code target}, if one is set and {@code target} is not exempt. */
    public Optional<Server> serverFor(URI target) {
        String variable = target.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
        try {
            return exempts(target)
                    ? Optional.empty()
                    : value(variable).or(() -> value("all_proxy")).map(Proxies::parse);
        } catch (IllegalArgumentException e) {
            // Neither the setting nor the cause is shown: both may hold a password.
            throw new RowbotException(variable.toUpperCase(Locale.ROOT)
                    + " or ALL_PROXY must be an address such as http://proxy:3128 or socks5://proxy:1080.");
        }
    }

    /** Whether {@code target} is on this computer or named in {@code NO_PROXY}. */
    public boolean exempts(URI target) {
        String authority = target.getRawAuthority().toLowerCase(Locale.ROOT);
        String host = authority.replaceFirst(":\\d+$", "");
        if (host.matches("localhost|127(\\.\\d+){3}|\\[::1]|0\\.0\\.0\\.0")) {
            return true;
        }
        return value("no_proxy").stream()
                .flatMap(names -> Arrays.stream(names.toLowerCase(Locale.ROOT).split("[,\\s]+")))
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*")
                        || ("." + host).endsWith("." + entry)
                        || ("." + authority).endsWith("." + entry));
    }

    private Optional<String> value(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(each -> variables.getOrDefault(each, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private static Server parse(String setting) {
        URI address = URI.create(setting.contains("://") ? setting : "http://" + setting);
        boolean socks = address.getScheme().startsWith("socks");
        if (address.getHost() == null || !(socks || address.getScheme().equals("http"))) {
            throw new IllegalArgumentException();
        }
        int port = address.getPort() >= 0 ? address.getPort() : socks ? 1080 : 80;
        String[] login = requireNonNullElse(address.getRawUserInfo(), "")
                .replace("+", "%2B")
                .split(":", 2);
        return new Server(
                socks,
                address.getHost(),
                port,
                URLDecoder.decode(login[0], UTF_8),
                URLDecoder.decode(login.length > 1 ? login[1] : "", UTF_8));
    }
}
