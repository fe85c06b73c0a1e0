package dev.rowbot.adapters.channels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.ports.webhook.Webhook;
import dev.rowbot.testkit.channel.WhatsAppServer;
import java.net.URI;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WhatsAppTest extends MessengerContract<WhatsAppServer> {
    WhatsAppTest() {
        super(new WhatsAppServer());
    }

    @Test
    void onlySignedRequestsCount() {
        assertOnlySignedRequestsCount();
    }

    @Test
    void theChallengeIsEchoedOnlyForTheVerifyToken() {
        Webhook webhook = channel().webhook(message -> {}).orElseThrow();
        Function<String, Webhook.Response> subscribe = token -> webhook.handle(new Webhook.Request(
                "GET",
                URI.create(
                        "https://rowbot.example/hooks/whatsapp?hub.mode=subscribe&hub.challenge=1158&hub.verify_token="
                                + token),
                Map.of(),
                ""));

        assertThat(subscribe.apply("test-verify-token")).isEqualTo(Webhook.Response.text(200, "1158"));
        assertThat(subscribe.apply("guess").status()).isEqualTo(403);
    }
}
