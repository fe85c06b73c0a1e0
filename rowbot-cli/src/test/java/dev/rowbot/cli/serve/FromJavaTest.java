package dev.rowbot.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowbot.adapters.channels.ChatService;
import dev.rowbot.adapters.files.secret.StoredSecrets;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.adapters.web.Address;
import dev.rowbot.adapters.web.Device;
import dev.rowbot.adapters.web.PageHost;
import dev.rowbot.adapters.web.WebServer;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.web.Proxies;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.Worker;
import dev.rowbot.features.channel.Channels;
import dev.rowbot.features.channel.Switchboard;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.testkit.RowbotExtension;
import dev.rowbot.testkit.channel.ChatServer;
import dev.rowbot.testkit.channel.TelegramServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The programs that the docs quote. */
class FromJavaTest {
    @RegisterExtension
    final RowbotExtension bot = RowbotExtension.at(ApprovalLevel.ASK);

    @Test
    void aProgramServesThePage() throws IOException {
        Rowbot rowbot = bot.rowbot();

        try (WebServer server = WebServer.start(rowbot, Address.loopback(0), new PageHost() {});
                Worker worker = rowbot.worker().start()) {
            String pairingLink = server.devices().invite(server.origin(), "My browser");

            var visit = (HttpURLConnection) URI.create(pairingLink).toURL().openConnection();
            visit.setInstanceFollowRedirects(false);
            assertThat(visit.getResponseCode()).isEqualTo(303);
            assertThat(server.devices().list()).extracting(Device::name).containsExactly("My browser");
        }
    }

    @Test
    void aProgramAnswersInAChatApp() {
        Rowbot rowbot = bot.rowbot();
        bot.model().says("Hello, you.");
        try (var telegram = new TelegramServer()) {
            Secrets secrets = new StoredSecrets(bot.dataFolder(), telegram.credentials(), new LocalProcesses(Map.of()));
            Function<ChatService, String> address = service -> telegram.url();
            var proxies = new Proxies(Map.of());
            Consumer<String> log = System.err::println;

            var channels =
                    new Channels(ChatService.apps(secrets, address, proxies), rowbot.store(), InstantSource.system());
            try (Switchboard running = channels.serve(rowbot, UnaryOperator.identity(), log, log);
                    Worker worker = rowbot.worker().only(Channels::started).start()) {
                String code = channels.pairing("telegram").newCode().text();

                telegram.say("1001", "/pair " + code);
                telegram.say("1001", "Hello");
                await().untilAsserted(() -> assertThat(telegram.messages())
                        .extracting(ChatServer.Message::text)
                        .contains("Hello, you."));
            }
        }
    }
}
