package dev.rowbot.cli.store;

import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.json.Json;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Inject;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Restore a backup. Restore only your own: it brings rules, apps and approvals with it.",
        footer = {"%nExample:", "  rowbot restore rowbot-backup-20300131-090000.zip"})
final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "A file that rowbot backup wrote.")
    Path file = Path.of("");

    @Option(names = "--force", description = "Replace files that differ, and keep the old ones in the data folder.")
    boolean force;

    @Mixin
    Output output;

    private final Folders folders;
    private final Secrets secrets;
    private final Console console;

    @Inject
    RestoreCommand(Folders folders, Secrets secrets, Console console, Output output) {
        this.secrets = secrets;
        this.console = console;
        this.folders = folders;
        this.output = output;
    }

    @Override
    public void run() {
        if (!Files.isRegularFile(file)) {
            throw new RowbotException("There is no file " + file + ". Check the path.");
        }
        try (var zip = new ZipFile(file.toFile());
                var restorer = new Restorer(zip, folders)) {
            Manifest manifest = restorer.unpack();
            requireStoreUnused();
            List<String> clashes = restorer.clashes();
            if (!clashes.isEmpty() && !force) {
                throw new RowbotException("Nothing was restored: that would replace " + restorer.placeOf(clashes.get(0))
                        + (clashes.size() > 1 ? " and " + (clashes.size() - 1) + " more" : "")
                        + ". With --force it does, and keeps the old files.");
            }
            Path aside = folders.data()
                    .resolve(Restorer.REPLACED)
                    .resolve(UUID.randomUUID().toString().substring(0, 8));
            restorer.install(clashes, aside);
            manifest.secrets().forEach(this::restoreSecret);
            report(manifest, clashes.isEmpty() ? null : aside);

        } catch (ZipException | EOFException e) {
            throw new RowbotException(
                    file + " is not a whole rowbot backup (" + e.getMessage() + "). Nothing was restored.", e);
        } catch (IOException e) {
            throw new RowbotException(
                    "Cannot restore " + file + " (" + e + "). Check the disk and its permissions, and try again.", e);
        }
    }

    private void restoreSecret(String name, String value) {
        if (!secrets.names().contains(name)) {
            secrets.put(name, value);
        } else if (!secrets.get(name).equals(Optional.of(value))) {
            console.note("Kept this computer's secret " + name + ". Remove it and restore again to get the backup's.");
        }
    }

    /** The last process to close a SQLite file removes its log. */
    private void requireStoreUnused() {
        Path store = folders.data().resolve(StoreFeature.FILE);
        Path log = Path.of(store + "-wal");
        if (!Files.exists(log)) {
            return;
        }
        try (Store old = JdbcStore.sqlite(store)) {
            old.approvals().waiting();
        } catch (RowbotException damagedSoUnused) {
            return;
        }
        if (Files.exists(log)) {
            throw new RowbotException("Another rowbot is using " + store + ". End it, and try again.");
        }
    }

    private void report(Manifest manifest, @Nullable Path aside) {
        String kept = aside == null ? "" : "\nWhat it replaced is in " + aside + ".";
        String moved = manifest.filesFolder().equals(folders.files().toString())
                ? ""
                : "\nConversations' files are now in " + folders.files() + ", but their old steps still name "
                        + manifest.filesFolder() + ".";
        output.result(
                Json.object(
                        "file", file, "created", manifest.created(), "replaced", aside, "leftOut", manifest.leftOut()),
                "Restored the backup of " + manifest.created() + "." + kept + moved + manifest.gaps());
    }
}
