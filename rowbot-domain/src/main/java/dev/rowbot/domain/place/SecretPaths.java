package dev.rowbot.domain.place;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows by name which files hold credentials. Every tool, commands included, asks this one rule. */
public final class SecretPaths {
    /** Folders and files below the home folder that hold credentials. */
    public static final List<String> IN_HOME = List.of(
            ".ssh",
            ".gnupg",
            ".aws",
            ".azure",
            ".kube",
            ".docker",
            ".password-store",
            ".config/gh",
            ".config/gcloud",
            ".config/op",
            ".config/rclone",
            ".local/share/keyrings",
            "Library/Keychains",
            ".m2/settings.xml",
            ".m2/settings-security.xml",
            ".gradle/gradle.properties",
            ".cargo/credentials.toml",
            ".codex/auth.json",
            ".netrc",
            ".npmrc",
            ".pypirc",
            ".pgpass",
            ".git-credentials",
            ".vault-token",
            ".bash_history",
            ".zsh_history");

    private static final Pattern NAME = Pattern.compile("\\.env(?:[._-].*)?|.*\\.env|\\.envrc"
            + "|id_(?:rsa|dsa|ecdsa|ed25519).*|ssh_host_.*_key"
            + "|.*\\.(?:pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfvars)"
            + "|\\.?(?:credentials|secrets?)(?:\\.(?:json|ya?ml|toml|properties|txt|ini|xml|env))?"
            + "|\\.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)|service[-_]?account.*\\.json");
    private static final Pattern HARMLESS = Pattern.compile(".*\\.(?:example|sample|template|dist|pub)");
    private static final Pattern SYSTEM = Pattern.compile(
            "/etc/(?:g?shadow-?|ssl/private(?:/.*)?)|/proc/.*/(?:environ|mem)|/(?:var/)?run/secrets(?:/.*)?");
    private static final Set<String> FOLDERS = Set.of(".ssh", ".gnupg", ".aws");

    private static final Set<String> STORES = Set.of("secret", "secrets", ".secrets", "credentials", ".credentials");
    private static final Pattern SOURCE = Pattern.compile(
            "(?i)README.*|\\.git\\w+|.*\\.(?:java|class|kt|scala|py|pyc|[cm]?[jt]sx?|go|rs|rb|php|cs|swift|c|h|cc|cpp|md|example|sample|template|pub)");

    private SecretPaths() {}

    /** Whether a file of this name holds secrets wherever it lies. */
    public static boolean isSecretName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return NAME.matcher(name).matches() && !HARMLESS.matcher(name).matches();
    }

    /** Whether the absolute {@code path} holds secrets, for the user whose home folder is {@code home}. */
    public static boolean isSecret(Path path, Path home) {
        Path name = path.getFileName();
        if ((name != null && isSecretName(name.toString()))
                || SYSTEM.matcher(path.toString()).matches()) {
            return true;
        }
        // secrets/db.txt holds a secret; secret/Mask.java is code that deals with them.
        int depth = path.getNameCount();
        if (depth > 1
                && STORES.contains(path.getName(depth - 2).toString())
                && !SOURCE.matcher(String.valueOf(name)).matches()) {
            return true;
        }
        for (Path segment : path) {
            if (FOLDERS.contains(segment.toString())) {
                return true;
            }
        }
        return path.startsWith(home) && IN_HOME.stream().anyMatch(entry -> path.startsWith(home.resolve(entry)));
    }
}
