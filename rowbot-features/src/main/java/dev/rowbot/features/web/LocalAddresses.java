package dev.rowbot.features.web;

import dev.rowbot.domain.web.Site;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Json;
import dev.rowbot.engine.json.RecordType;
import dev.rowbot.ports.process.ProcessId;
import dev.rowbot.ports.store.Shelf;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.time.Registration;
import dev.rowbot.ports.time.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The addresses on this computer that conversations may open. Every process that shares the store sees the same. */
public final class LocalAddresses {
    /** How long an address stays allowed. */
    public static final Duration LIFE = Duration.ofHours(1);

    /** An address such as {@code localhost:5173} that was allowed in a root conversation, by whom, and until when. */
    public record Allowed(String conversation, String address, String by, Instant until) {}

    private final Store store;
    private final Time time;

    public LocalAddresses(Store store, Time time) {
        this.store = store;
        this.time = time;
    }

    public static LocalAddresses of(Rowbot rowbot) {
        return new LocalAddresses(rowbot.store(), rowbot.time());
    }

    /** What is allowed now, in every conversation. */
    public List<Allowed> list() {
        return current(allowed().list("").values().stream()).toList();
    }

    /** What is allowed now in one conversation. */
    public List<Allowed> list(String conversation) {
        return current(allowed().list(conversation + "\n").values().stream()).toList();
    }

    /** Ends an allowance, and says whether there was one. A page that is open there can no longer reach its server. */
    public boolean remove(String conversation, String address) {
        Site site = WebAddress.parse(address).site();
        boolean found = find(conversation, site).isPresent();
        allowed().remove(key(conversation, site));
        return found;
    }

    /** Declares a port to be rowbot's own, so that no level opens it, until the result is closed or this process ends. */
    public Registration reserve(int port) {
        reserved().list("").forEach((key, owner) -> {
            if (!isAlive(owner)) {
                reserved().remove(key);
            }
        });
        String key = port + "\n" + UUID.randomUUID();
        reserved().put(key, Json.write(ProcessId.of(ProcessHandle.current())));
        return () -> reserved().remove(key);
    }

    boolean isReserved(int port) {
        return reserved().list(port + "\n").values().stream().anyMatch(LocalAddresses::isAlive);
    }

    Optional<Allowed> find(String conversation, Site site) {
        return current(allowed().get(key(conversation, site)).stream()).findFirst();
    }

    void allow(String conversation, Site site, String by) {
        var entry = new Allowed(
                conversation, site.host() + ":" + site.port(), by, time.now().plus(LIFE));
        allowed().put(key(conversation, site), Json.write(entry));
    }

    void forget(String conversation) {
        allowed().list(conversation + "\n").keySet().forEach(allowed()::remove);
    }

    private Stream<Allowed> current(Stream<String> records) {
        return records.map(RecordType.of(Allowed.class)::read)
                .filter(entry -> entry.until().isAfter(time.now()));
    }

    private static boolean isAlive(String owner) {
        return RecordType.of(ProcessId.class).read(owner).find().isPresent();
    }

    private static String key(String conversation, Site site) {
        return conversation + "\n" + site.unaliased().host() + ":" + site.port();
    }

    private Shelf allowed() {
        return store.shelf("local-addresses");
    }

    private Shelf reserved() {
        return store.shelf("own-ports");
    }
}
