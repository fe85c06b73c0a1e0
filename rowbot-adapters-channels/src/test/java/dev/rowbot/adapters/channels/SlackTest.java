package dev.rowbot.adapters.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.ports.channel.Channel;
import dev.rowbot.ports.channel.ChatApp;
import dev.rowbot.ports.channel.Incoming;
import dev.rowbot.testkit.channel.ChannelContract;
import dev.rowbot.testkit.channel.SlackServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SlackTest extends ChannelContract<SlackServer> {
    SlackTest() {
        super(new SlackServer());
    }

    @Override
    protected ChatApp app() {
        return ChatService.SLACK.app();
    }

    @Override
    protected Channel open(String address, Map<String, String> credentials) {
        return ChatService.SLACK.open(address, credentials::get);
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
