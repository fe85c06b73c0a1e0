package dev.rowbot.features.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.app.AppTool;
import dev.rowbot.engine.json.Json;
import dev.rowbot.engine.json.RecordType;
import dev.rowbot.ports.app.AppEntry;
import dev.rowbot.ports.store.Shelf;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * An app's tools as they were last seen, kept so that a search need not start the app.
 *
 * @param of which declaration they belong to
 */
record ToolList(String of, List<AppTool> tools) {
    static Optional<List<AppTool>> load(Shelf shelf, AppEntry entry) {
        try {
            return shelf.get(App.key(entry))
                    .map(RecordType.of(ToolList.class)::read)
                    .filter(list -> list.of.equals(version(entry)))
                    .map(ToolList::tools);
        } catch (RowbotException fromAnotherVersion) {
            return Optional.empty();
        }
    }

    static void save(Shelf shelf, AppEntry entry, List<AppTool> tools) {
        shelf.put(App.key(entry), Json.write(new ToolList(version(entry), tools)));
    }

    /** Tells one server from another without showing its credentials. */
    static String fingerprint(AppEntry entry) {
        return UUID.nameUUIDFromBytes(entry.server().toString().getBytes(UTF_8)).toString();
    }

    private static String version(AppEntry entry) {
        return fingerprint(entry) + " " + entry.revision();
    }
}
