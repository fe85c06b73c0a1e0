package dev.rowbot.adapters.channels;

import dev.rowbot.ports.channel.Channel;
import dev.rowbot.ports.channel.ChatApp;
import dev.rowbot.testkit.channel.ChannelContract;
import dev.rowbot.testkit.channel.TwilioServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TwilioTest extends ChannelContract<TwilioServer> {
    TwilioTest() {
        super(new TwilioServer());
    }

    @Override
    protected ChatApp app() {
        return ChatService.SMS.app();
    }

    @Override
    protected Channel open(String address, Map<String, String> credentials) {
        return ChatService.SMS.open(address, credentials::get);
    }

    @Test
    void onlySignedRequestsCount() {
        assertOnlySignedRequestsCount();
    }
}
