package dev.rowbot.adapters.jdbc;

import dev.rowbot.ports.store.Store;
import dev.rowbot.testkit.store.StoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    protected Store connect() {
        return JdbcStore.sqlite(folder.resolve("rowbot.db"));
    }
}
