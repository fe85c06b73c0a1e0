package dev.rowbot.adapters.channels;

import dev.rowbot.testkit.channel.TwilioServer;
import org.junit.jupiter.api.Test;

class TwilioTest extends ServiceContract<TwilioServer> {
    TwilioTest() {
        super(new TwilioServer());
    }

    @Test
    void onlySignedRequestsCount() {
        assertOnlySignedRequestsCount();
    }
}
