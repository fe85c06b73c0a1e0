package dev.rowbot.cli.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StoreFeatureTest {
    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @Test
    void anAddressOfAnotherKindIsNotSaved() {
        assertThat(cli.run("config", "set", "store.url", "mysql://db/rowbot").status())
                .isEqualTo(2);
        assertThat(cli.run("approvals", "list").status()).isZero();
    }

    @Test
    void aServerThatIsDownNeverMeansAnEmptyLocalStore() throws IOException {
        int port;
        try (var closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = closed.getLocalPort();
        }
        cli.run("config", "set", "store.url", "postgresql://me:hunter2@127.0.0.1:" + port + "/rowbot");

        var result = cli.run("approvals", "list");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("PostgreSQL").doesNotContain("hunter2");
        assertThat(cli.dataFolder().resolve("rowbot.db")).doesNotExist();
    }
}
