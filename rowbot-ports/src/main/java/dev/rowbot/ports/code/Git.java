package dev.rowbot.ports.code;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Finds code folders. Nothing behind this port runs a repository's hooks, filters or file system monitor, or changes its
 * index, branches or stash. Faults are {@code RowbotException}s. Thread-safe; creating one starts nothing.
 */
public interface Git extends AutoCloseable {
    /** The work tree that holds {@code folder}, which is absolute with its links resolved. This starts no program. */
    Optional<CodeFolder> open(Path folder, Discretion discretion);

    /** Removes every copy that was made for {@code owner}. */
    void forget(String owner);

    @Override
    void close();
}
