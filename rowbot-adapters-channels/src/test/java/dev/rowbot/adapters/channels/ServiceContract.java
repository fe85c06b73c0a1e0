package dev.rowbot.adapters.channels;

import dev.rowbot.domain.web.Proxies;
import dev.rowbot.ports.channel.Channel;
import dev.rowbot.ports.channel.ChatApp;
import dev.rowbot.testkit.channel.ChannelContract;
import dev.rowbot.testkit.channel.ChatServer;
import java.util.Map;

/** The contract, for the service that a stand-in plays. */
abstract class ServiceContract<S extends ChatServer> extends ChannelContract<S> {
    ServiceContract(S server) {
        super(server);
    }

    @Override
    protected ChatApp app() {
        return service().app();
    }

    @Override
    protected Channel open(String address, Map<String, String> credentials) {
        return service().open(address, new Proxies(Map.of()), credentials);
    }

    private ChatService service() {
        return ChatService.named(server.name());
    }
}
