package dev.rowbot.adapters.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.ports.time.StopSignal;
import dev.rowbot.testkit.channel.DiscordServer;
import org.junit.jupiter.api.Test;

class DiscordTest extends GroupMessengerContract<DiscordServer> {
    DiscordTest() {
        super(new DiscordServer());
    }

    @Test
    void aMissingIntentIsNamed() {
        server.disallowIntent();

        assertThat(failureOf(() -> channel().receive(message -> {}, new StopSignal())))
                .hasMessageContaining("Message Content intent");
    }
}
