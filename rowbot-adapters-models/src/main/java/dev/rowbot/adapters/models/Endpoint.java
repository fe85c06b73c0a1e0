package dev.rowbot.adapters.models;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.model.ModelException;
import dev.rowbot.domain.text.Texts;
import java.net.URI;
import java.net.URISyntaxException;

/** Where a provider's API lives, and the key to it. Nothing that it returns for a message holds the key. */
final class Endpoint {
    private final URI base;
    private final String key;
    private final String keyName;
    private final Environment environment;

    /** {@code urlName} and {@code keyName} are what messages call the two, such as the variables that they came from. */
    Endpoint(String url, String urlName, String key, String keyName, Environment environment) {
        this.base = parse(url.strip(), urlName);
        this.key = key.strip();
        this.keyName = keyName;
        this.environment = environment;
        if (!this.key.matches("[ -~]*")) {
            throw new ModelException(
                    ModelException.Code.BAD_KEY,
                    keyName + " holds a line break or another character that no key has. Copy the key again.");
        }
    }

    /** An endpoint that a program named, not a variable. */
    static Endpoint given(String url, String key) {
        return new Endpoint(url, "The base URL", key, "the API key", new Environment(System.getenv()));
    }

    /** Returns the key in {@code variable}, for a provider that cannot do without. */
    static String requiredKey(Environment environment, String variable) {
        if (!environment.has(variable)) {
            throw new ModelException(
                    ModelException.Code.BAD_KEY,
                    variable + " is not set. Set it to your API key, or choose another provider's model.");
        }
        return environment.get(variable);
    }

    /** The address of {@code path}, which starts with a slash. A query in the base address is kept. */
    URI resolve(String path) {
        String query = base.getRawQuery() == null ? "" : (path.contains("?") ? "&" : "?") + base.getRawQuery();
        return URI.create(origin() + base.getRawPath().replaceFirst("/+$", "") + path + query);
    }

    /** The scheme, host and port. */
    String origin() {
        return base.getScheme() + "://" + base.getRawAuthority();
    }

    /** Empty if the server needs none. */
    String key() {
        return key;
    }

    String keyName() {
        return keyName;
    }

    ProxyRoute route() {
        return ProxyRoute.to(base, environment);
    }

    /** Makes a server's words fit to show. Servers like to quote a wrong key, whole or in part. */
    String quote(String words) {
        // A placeholder such as "x", which local servers accept, would match ordinary words.
        String keyless = key.length() < 8 ? words : words.replace(key, "[key]");
        String line = Texts.head(keyless, 2_000)
                .replaceAll("\\bsk-[\\w*.-]{6,}", "[key]")
                .replaceAll("\\s+", " ");
        return Texts.shortened(Texts.visible(line.strip()), 400);
    }

    private static URI parse(String url, String name) {
        String advice = name + " must be an address such as https://host/v1 or http://127.0.0.1:8080/v1";
        try {
            var uri = new URI(url);
            String authority = requireNonNullElse(uri.getRawAuthority(), "");
            if (authority.contains("@")) {
                throw new RowbotException(advice + ", with no user name or password in it.");
            }
            // Not getHost(), which is null for the names with underscores that containers have.
            if (!String.valueOf(uri.getScheme()).matches("(?i)https?")
                    || !authority.matches("([^:]+|\\[.+])(:\\d{1,5})?")
                    || uri.getPort() > 65_535) {
                throw new RowbotException(advice + ".");
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new RowbotException(advice + ".");
        }
    }
}
