package dev.rowbot.features.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.adapters.files.LocalCopies;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.features.delivery.SendTools;
import dev.rowbot.features.delivery.SentFiles;
import dev.rowbot.ports.channel.ChannelException;
import dev.rowbot.ports.channel.ChannelException.Kind;
import dev.rowbot.ports.delivery.Delivery;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SendingTest extends ChannelFixture {
    @Test
    void aChannelThatIsNotConnectedSaysSoAndLoadsNothing() {
        assertThatThrownBy(() -> channels.recipient("chatter", Map.of())).hasMessageContaining("channels pair chatter");
        app.setUp = false;
        serve();

        assertThatThrownBy(() -> channels.recipient("Chatter", Map.of())).hasMessageContaining("channels add chatter");
        assertThatThrownBy(() -> channels.recipient("pigeon", Map.of()))
                .hasMessageContaining("The choices are: chatter");
        assertThat(channels.tools().apps(bot.conversation().context())).isEmpty();
        assertThat(app.opened).hasValue(0);
    }

    @Test
    void onlyAConversationFromThatAppSendsToAnotherChatThanTheOwners() {
        serveAndPair();

        channels.recipient("chatter", Map.of(Delivery.CHANNEL, "chatter", Delivery.CHAT, "group"))
                .send("One");
        channels.recipient("chatter", Map.of(Delivery.CHANNEL, "other", Delivery.CHAT, "group"))
                .send("Two");

        assertThat(app.sent).extracting(FakeApp.Sent::chat).containsExactly("group", OWNER);
    }

    @Test
    void aRateLimitIsWaitedOutAndAnUnknownOutcomeIsNotRepeated() {
        serveAndPair();
        app.faults.addAll(List.of(Kind.LATER, Kind.UNKNOWN));

        assertThatThrownBy(() -> channels.recipient("chatter", Map.of()).send("Once"))
                .isInstanceOf(ChannelException.class);

        assertThat(app.sent).hasSize(1);
    }

    @Test
    void aFileThatIsTooBigCanGoToTheDevicesInstead() throws IOException {
        var sent = new SentFiles(store, new LocalCopies(bot.dataFolder().resolve("sent")), bot.clock()::now);
        bot.with(SendTools.using(store, new LocalDisk(), sent, channels));
        Files.write(bot.workspace().resolve("big.bin"), new byte[(1 << 20) + 1]);
        bot.model()
                .calls("send_files", new SendTools.Send(List.of("big.bin"), "chatter"))
                .says("Sorry.");
        serveAndPair();
        app.say(OWNER, "Send it");

        app.say(OWNER, app.arrives("too big for Chatter").command("Send to your devices"));

        app.arrives("Sent to your devices.");
        assertThat(sent.list()).hasSize(1);
    }
}
