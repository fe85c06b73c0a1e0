package dev.rowbot.adapters.channels;

import dev.rowbot.testkit.channel.TelegramServer;

class TelegramTest extends GroupMessengerContract<TelegramServer> {
    TelegramTest() {
        super(new TelegramServer());
    }
}
