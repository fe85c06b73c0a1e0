package dev.rowbot.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class BellTest {
    @Test
    void itRingsOnceWhenWorkEndsAndOnlyForAUserWhoIsAway() {
        var terminal = new ByteArrayOutputStream();
        var bell = new Bell(new PrintWriter(terminal, false, UTF_8));
        Instant later = Instant.EPOCH.plus(Bell.AWAY).plusSeconds(1);

        bell.typed(Instant.EPOCH);
        bell.follow(true, Instant.EPOCH);
        bell.follow(false, Instant.EPOCH.plusSeconds(1));
        bell.follow(true, later);
        assertThat(terminal.toString(UTF_8)).isEmpty();

        bell.follow(false, later);
        bell.follow(false, later);
        assertThat(terminal.toString(UTF_8)).isEqualTo("\007");
    }
}
