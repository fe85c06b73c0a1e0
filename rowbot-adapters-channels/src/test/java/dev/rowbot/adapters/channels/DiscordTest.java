package dev.rowbot.adapters.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.ports.channel.Channel;
import dev.rowbot.ports.channel.ChatApp;
import dev.rowbot.ports.time.StopSignal;
import dev.rowbot.testkit.channel.ChannelContract;
import dev.rowbot.testkit.channel.DiscordServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiscordTest extends ChannelContract<DiscordServer> {
    DiscordTest() {
        super(new DiscordServer());
    }

    @Override
    protected ChatApp app() {
        return ChatService.DISCORD.app();
    }

    @Override
    protected Channel open(String address, Map<String, String> credentials) {
        return ChatService.DISCORD.open(address, credentials::get);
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

    @Test
    void aMissingIntentIsNamed() {
        server.disallowIntent();

        assertThat(failureOf(() -> channel().receive(message -> {}, new StopSignal())))
                .hasMessageContaining("Message Content intent");
    }
}
