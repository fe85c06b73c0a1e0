package dev.rowbot.adapters.channels;

import dev.rowbot.testkit.channel.ChatServer;
import org.junit.jupiter.api.Test;

/** What every app but SMS also does. */
abstract class MessengerContract<S extends ChatServer> extends ServiceContract<S> {
    MessengerContract(S server) {
        super(server);
    }

    @Test
    void aPressArrivesAsItsCommand() throws InterruptedException {
        assertPressArrives(server.privateChat(PERSON));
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
