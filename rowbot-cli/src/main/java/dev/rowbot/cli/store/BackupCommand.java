package dev.rowbot.cli.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Json;
import dev.rowbot.ports.file.Draft;
import dev.rowbot.ports.secret.Secrets;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Write conversations, approvals, settings, skills and files to one ZIP file. Safe while rowbot runs.",
        footer = {"%nExamples:", "  rowbot backup", "  rowbot backup --with-secrets /media/stick/rowbot.zip"})
final class BackupCommand implements Runnable {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "The file, or a folder for it. Default: the current folder.")
    @Nullable
    Path place;

    @Option(
            names = {"--with-secrets", "--include-secrets"},
            description = "Include keys and tokens, unencrypted.")
    boolean withSecrets;

    @Option(names = "--force", description = "Replace FILE if it exists.")
    boolean force;

    @Mixin
    Output output;

    private final Provider<Rowbot> rowbot;
    private final Secrets secrets;
    private final Folders folders;
    private final Settings settings;
    private final Invocation invocation;

    @Inject
    BackupCommand(
            Provider<Rowbot> rowbot,
            Secrets secrets,
            Folders folders,
            Settings settings,
            Invocation invocation,
            Output output) {
        this.rowbot = rowbot;
        this.secrets = secrets;
        this.folders = folders;
        this.settings = settings;
        this.invocation = invocation;
        this.output = output;
    }

    @Override
    public void run() {
        Instant now = rowbot.get().time().now();
        Path file = requireNonNullElse(place, invocation.folder());
        if (Files.isDirectory(file)) {
            file = file.resolve("rowbot-backup-"
                    + DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").format(now.atZone(ZoneId.systemDefault()))
                    + ".zip");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !(force && Files.isRegularFile(file))) {
            throw new RowbotException(file + " exists already. Choose another name, or replace it with --force.");
        }
        if (!Files.isDirectory(requireNonNull(file.getParent()))) {
            throw new RowbotException("There is no folder " + file.getParent() + ". Create it, or choose another.");
        }
        try {
            Manifest manifest = write(file, now);
            String keys = withSecrets
                    ? "It holds your keys unencrypted: keep it safe."
                    : "It holds no keys; --with-secrets adds them.";
            output.result(
                    Json.object("file", file, "secrets", withSecrets, "leftOut", manifest.leftOut()),
                    "Wrote " + file + ". " + keys + manifest.gaps());

        } catch (IOException e) {
            throw new RowbotException(
                    "Cannot write " + file + " (" + e.getMessage() + "). Check its folder's permissions and the disk.",
                    e);
        }
    }

    private Map<String, String> storedSecrets() {
        Map<String, String> stored = new TreeMap<>();
        secrets.names().forEach(name -> secrets.get(name).ifPresent(value -> stored.put(name, value)));
        return stored;
    }

    private Manifest write(Path file, Instant now) throws IOException {
        try (var draft = new Draft(file)) {
            Manifest manifest;
            try (var zip =
                    new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft.createPrivateFile())))) {
                zip.setLevel(Deflater.BEST_SPEED);
                var writer = new BackupWriter(
                        zip,
                        draft.path(),
                        folders,
                        withSecrets
                                ? Optional.empty()
                                : Optional.of(rowbot.get().mask()));
                if (settings.get(StoreFeature.URL).isPresent()) {
                    writer.leaveOut("the conversations in PostgreSQL: use pg_dump");
                }
                manifest = writer.write(now, withSecrets ? storedSecrets() : Map.of());
            }
            draft.syncAndPublish();
            return manifest;
        }
    }
}
