package dev.rowbot.adapters.channels;

import dev.rowbot.ports.channel.Channel;
import dev.rowbot.ports.channel.ChatApp;
import dev.rowbot.testkit.channel.ChannelContract;
import dev.rowbot.testkit.channel.TelegramServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TelegramTest extends ChannelContract<TelegramServer> {
    TelegramTest() {
        super(new TelegramServer());
    }

    @Override
    protected ChatApp app() {
        return ChatService.TELEGRAM.app();
    }

    @Override
    protected Channel open(String address, Map<String, String> credentials) {
        return ChatService.TELEGRAM.open(address, credentials::get);
    }

    @Test
    void aPressArrivesAsItsCommand() throws InterruptedException {
        assertPressArrives(server.privateChat(PERSON));
    }

    @Test
    void aPressInASharedChatSaysSo() throws InterruptedException {
        assertPressArrives(server.groupChat().orElseThrow());
    }

    @Test
    void aMessageInASharedChatSaysSo() throws InterruptedException {
        assertGroupMessageArrives();
    }

    @Test
    void forwardedWordsAreNotTheSenders() throws InterruptedException {
        assertForwardedWordsAreAFile();
    }

    @Test
    void workUnderWayIsShown() throws InterruptedException {
        assertWorkIsShown();
    }
}
