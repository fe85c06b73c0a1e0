package dev.rowbot.adapters.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.ports.channel.Incoming;
import dev.rowbot.testkit.channel.SlackServer;
import org.junit.jupiter.api.Test;

class SlackTest extends GroupMessengerContract<SlackServer> {
    SlackTest() {
        super(new SlackServer());
    }

    @Test
    void aRequestToConnectAnewLosesNothing() throws InterruptedException {
        listening();
        server.say(PERSON, "before");
        next();

        server.requestRefresh();
        server.say(PERSON, "after");

        Incoming message = next();
        assertThat(message.text().equals("before") ? next().text() : message.text())
                .isEqualTo("after");
    }
}
