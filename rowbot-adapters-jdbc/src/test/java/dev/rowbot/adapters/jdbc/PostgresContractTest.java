package dev.rowbot.adapters.jdbc;

import dev.rowbot.ports.store.Store;
import dev.rowbot.testkit.store.StoreContract;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(PostgresServer.Shared.class)
class PostgresContractTest extends StoreContract {
    private final String url;

    PostgresContractTest(PostgresServer server) throws SQLException {
        url = server.newSchema();
    }

    @Override
    protected Store connect() {
        return JdbcStore.postgres(url);
    }
}
