package dev.rowbot.adapters.channels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.rowbot.ports.time.StopSignal;
import dev.rowbot.testkit.channel.TelegramServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class TelegramTest extends GroupMessengerContract<TelegramServer> {
    TelegramTest() {
        super(new TelegramServer());
    }

    @Test
    void anUpdateIsConfirmedAlsoWhenTheNumbersStartAgainLower() throws IOException {
        var ids = new ArrayDeque<>(List.of(900, 5, 6));
        List<String> polls = new CopyOnWriteArrayList<>();
        var stop = new StopSignal();
        HttpServer api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        api.createContext("/", exchange -> {
            polls.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&", 2)[0]);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(("{\"result\":[{\"update_id\":" + ids.remove() + ",\"message\":{}}]}").getBytes(UTF_8));
            exchange.close();
        });
        api.start();
        try {
            open("http://127.0.0.1:" + api.getAddress().getPort(), server.credentials())
                    .receive(
                            message -> {
                                if (message.id().equals("6")) {
                                    stop.stop();
                                }
                            },
                            stop);
        } finally {
            api.stop(0);
        }

        assertThat(polls).containsExactly("offset=0", "offset=901", "offset=6");
    }
}
