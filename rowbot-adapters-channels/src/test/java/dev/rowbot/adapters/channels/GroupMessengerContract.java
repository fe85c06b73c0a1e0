package dev.rowbot.adapters.channels;

import dev.rowbot.testkit.channel.ChatServer;
import org.junit.jupiter.api.Test;

/** What an app with shared chats also does. */
abstract class GroupMessengerContract<S extends ChatServer> extends MessengerContract<S> {
    GroupMessengerContract(S server) {
        super(server);
    }

    @Test
    void aPressInASharedChatSaysSo() throws InterruptedException {
        assertPressArrives(server.groupChat().orElseThrow());
    }

    @Test
    void aMessageInASharedChatSaysSo() throws InterruptedException {
        assertGroupMessageArrives();
    }
}
