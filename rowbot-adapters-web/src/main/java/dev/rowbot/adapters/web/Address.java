package dev.rowbot.adapters.web;

import dev.rowbot.domain.RowbotException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Locale;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where the page is served. Anything but loopback needs TLS, its own or a proxy's.
 *
 * @param port 0 takes a free one
 * @param url what other devices open
 * @param proxy the one computer whose plain HTTP is accepted, because it has ended the TLS
 */
public record Address(
        InetAddress host,
        int port,
        @Nullable URI url,
        @Nullable SSLContext tls,
        @Nullable InetAddress proxy) {
    public Address {
        if (port < 0 || port > 65_535) {
            throw new RowbotException(port + " is not a port. Choose one from 1 to 65535, or 0 for a free one.");
        }
        if (tls == null && proxy == null && (!host.isLoopbackAddress() || url != null)) {
            throw new RowbotException(
                    "Other devices can be served only over TLS. Give a key store, or name a trusted proxy that provides it.");
        }
        if (url == null && (proxy != null || !host.isLoopbackAddress())) {
            throw new RowbotException("Give the URL that other devices will open, such as https://rowbot.example.org.");
        }
        if (url != null && (url.getHost() == null || !url.toString().matches("(?i)https://[^/?#@]+/?"))) {
            throw new RowbotException(
                    "'" + url + "' cannot be the page's URL. Write https://NAME or https://NAME:PORT, with no path.");
        }
    }

    public static Address loopback(int port) {
        return new Address(named("127.0.0.1"), port, null, null, null);
    }

    public static InetAddress named(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new RowbotException(
                    "'" + host + "' is not a known address. Write an IP address, such as 127.0.0.1.", e);
        }
    }

    /** Reads a certificate and its key from a PKCS #12 file. */
    public static SSLContext tls(Path keyStore, String password) {
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(keyStore.toFile(), password.toCharArray()), password.toCharArray());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new RowbotException(
                    "Cannot read the key store " + keyStore + " (" + e.getMessage()
                            + "). Check that it is a PKCS #12 file, and its password.",
                    e);
        }
    }

    /** The scheme, host and port that devices open, as a browser writes them in an Origin header. */
    String origin(int boundPort) {
        if (url != null) {
            return url.toString().toLowerCase(Locale.ROOT).replaceAll("(:443)?/?$", "");
        }
        return scheme() + "://" + (host.getAddress().length == 4 ? host.getHostAddress() : "[::1]") + ":" + boundPort;
    }

    String scheme() {
        return tls == null ? "http" : "https";
    }
}
