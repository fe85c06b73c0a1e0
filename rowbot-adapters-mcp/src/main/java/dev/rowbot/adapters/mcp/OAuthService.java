package dev.rowbot.adapters.mcp;

import dev.rowbot.domain.RowbotException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who signs users in to a server, found as the protocol's authorization rules say (RFC 9728 and RFC 8414).
 *
 * @param resource the server's name for itself, to which its tokens are bound
 * @param scope what the server suggests asking for; may be empty
 * @param methods how a client may prove itself when it asks for tokens
 */
record OAuthService(
        String issuer,
        URI authorization,
        URI token,
        @Nullable URI registration,
        String resource,
        String scope,
        List<String> methods) {

    static OAuthService of(URI server, OAuthHttp http) throws InterruptedException {
        String challenge = http.challenge();
        List<String> places = parameter(challenge, "resource_metadata")
                .map(List::of)
                .orElseGet(() -> List.of(
                        wellKnown(server, "oauth-protected-resource"),
                        origin(server) + "/.well-known/oauth-protected-resource"));
        Map<String, Object> protection = http.firstDocument(places).orElse(Map.of());
        String resource = String.valueOf(protection.getOrDefault("resource", origin(server) + path(server)));
        URI named = http.checked(resource);
        if (!(origin(server) + path(server) + "/").startsWith(origin(named) + path(named) + "/")) {
            throw new RowbotException("The server asks for a token that is meant for " + resource + ". It gets none.");
        }
        URI issuer = http.checked(
                words(protection, "authorization_servers").stream().findFirst().orElse(origin(server)));
        Map<String, Object> service = describe(issuer, http, protection.isEmpty());
        if (!words(service, "code_challenge_methods_supported").contains("S256")) {
            throw new RowbotException(issuer + " does not support PKCE, without which signing in is not safe.");
        }
        Object registration = service.get("registration_endpoint");
        return new OAuthService(
                String.valueOf(service.getOrDefault("issuer", issuer)),
                http.checked(service.getOrDefault("authorization_endpoint", "")),
                http.checked(service.getOrDefault("token_endpoint", "")),
                registration == null ? null : http.checked(registration),
                resource,
                parameter(challenge, "scope").orElse(String.join(" ", words(protection, "scopes_supported"))),
                words(service, "token_endpoint_auth_methods_supported"));
    }

    private static Map<String, Object> describe(URI issuer, OAuthHttp http, boolean older) throws InterruptedException {
        var found = http.firstDocument(List.of(
                wellKnown(issuer, "oauth-authorization-server"),
                wellKnown(issuer, "openid-configuration"),
                origin(issuer) + path(issuer) + "/.well-known/openid-configuration"));
        if (found.isEmpty() && !older) {
            throw new RowbotException(issuer + " does not say how to sign in to it.");
        }
        // The protocol's first rules had fixed addresses on the server itself.
        return found.orElseGet(() -> Map.of(
                "authorization_endpoint", origin(issuer) + "/authorize",
                "token_endpoint", origin(issuer) + "/token",
                "registration_endpoint", origin(issuer) + "/register",
                "code_challenge_methods_supported", List.of("S256")));
    }

    /** A parameter of a {@code WWW-Authenticate} header. */
    static Optional<String> parameter(String challenge, String name) {
        Matcher found = Pattern.compile("(?i)\\b" + name + "=(?:\"([^\"']*)\"|([^\\s,\"']+))")
                .matcher(challenge);
        return found.find() ? Optional.of(found.group(found.group(1) == null ? 2 : 1)) : Optional.empty();
    }

    private static List<String> words(Map<String, Object> document, String field) {
        return document.get(field) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }

    private static String wellKnown(URI url, String name) {
        return origin(url) + "/.well-known/" + name + path(url);
    }

    private static String origin(URI url) {
        return (url.getScheme() + "://" + url.getRawAuthority()).toLowerCase(Locale.ROOT);
    }

    private static String path(URI url) {
        return url.getRawPath().replaceFirst("/$", "");
    }
}
