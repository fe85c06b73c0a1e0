package dev.rowbot.features.workflow;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.json.Json;
import dev.rowbot.engine.json.RecordType;
import dev.rowbot.ports.store.Shelf;
import dev.rowbot.ports.store.Store;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The stored runs. Those that have not ended are kept apart, so that watching them costs no more as history grows. */
final class RunRecords {
    private static final String OPEN = "open/";
    private static final String ENDED = "ended/";

    private final RecordType<Run> type = RecordType.of(Run.class);
    private final Shelf shelf;

    RunRecords(Store store) {
        this.shelf = store.shelf("workflow-runs");
    }

    /** Stores a new run unless its id is taken, and returns the one that stands. */
    Run add(Run run) {
        if (find(run.id()).isEmpty()) {
            shelf.swap(OPEN + run.id(), null, Json.write(run));
        }
        return require(run.id());
    }

    /** Stores a run's progress unless it has ended meanwhile, and returns the run that stands. The first ending stands. */
    Run save(Run run) {
        if (run.status().ended()) {
            shelf.swap(ENDED + run.id(), null, Json.write(run));
            shelf.remove(OPEN + run.id());
        } else {
            shelf.update(OPEN + run.id(), before -> before.map(old -> Json.write(run)));
        }
        return require(run.id());
    }

    Optional<Run> find(String id) {
        // In the order in which a record moves.
        Optional<String> open = shelf.get(OPEN + id);
        return shelf.get(ENDED + id).or(() -> open).map(type::read);
    }

    Run require(String id) {
        return find(id).orElseThrow(() -> new RowbotException(
                "There is no run '" + Texts.shortened(id, 60) + "'. List the runs to see their ids."));
    }

    List<Run> open() {
        return shelf.list(OPEN).values().stream().map(type::read).toList();
    }

    List<Run> all() {
        Map<String, Run> byId = new HashMap<>();
        Stream.concat(open().stream(), shelf.list(ENDED).values().stream().map(type::read))
                .forEach(run -> byId.put(run.id(), run));
        return byId.values().stream()
                .sorted(Comparator.comparing(Run::started).reversed())
                .toList();
    }

    void remove(String id) {
        shelf.remove(OPEN + id);
        shelf.remove(ENDED + id);
    }
}
