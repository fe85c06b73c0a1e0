package dev.rowbot.ports.store;

import java.nio.file.Path;
import java.util.List;

/** Everything that outlives a turn's thread. Thread-safe, and safe for several processes where it is shared. */
public interface Store extends AutoCloseable {
    ConversationStore conversations();

    ApprovalStore approvals();

    /** The shelf of that name, which is empty until something is put on it. */
    Shelf shelf(String name);

    /** The local files that hold this store, existing yet or not. The agent is kept away from them. */
    List<Path> files();

    /** Releases every lease taken through this store. */
    @Override
    void close();
}
