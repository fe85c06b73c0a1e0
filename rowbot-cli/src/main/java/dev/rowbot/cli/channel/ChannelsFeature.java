package dev.rowbot.cli.channel;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.channels.ChatService;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Serving;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.web.Proxies;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.channel.Channels;
import dev.rowbot.features.channel.Switchboard;
import dev.rowbot.features.discovery.DiscoveryTools;
import dev.rowbot.ports.delivery.Delivery;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code rowbot channels}, and the chat apps that {@code rowbot serve} listens to. */
public final class ChannelsFeature extends Feature {
    static Setting<String> address(ChatService service) {
        return new Setting<>(
                "channels." + service.app().name() + ".base-url",
                service.usualAddress(),
                "Where the " + service.app().label() + " API is.",
                url -> {
                    if (!url.matches("(?i)https?://[\\w.\\[\\]:-]+(/[^\\s?#]*)?")) {
                        throw new RowbotException("Give an address such as " + service.usualAddress() + ".");
                    }
                    return url;
                });
    }

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("channels", ChannelsCommand.class);
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.of(ChatService.values())
                .<Setting<?>>map(ChannelsFeature::address)
                .toList();
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        injector.getInstance(DiscoveryTools.class)
                .add(injector.getInstance(Channels.class).tools());
    }

    @Override
    public void serve(Serving serving, Injector injector) {

        serving.resume(Channels::started);
        UnaryOperator<Conversation> prepare =
                conversation -> injector.getInstance(Opening.class).open(conversation.id());
        Switchboard running = injector.getInstance(Channels.class)
                .serve(
                        injector.getInstance(Rowbot.class),
                        prepare,
                        injector.getInstance(Console.class)::note,
                        serving::warn);
        injector.getInstance(Lifetime.class).atExit(running::close);
        running.webhooks().forEach(serving::webhook);
    }

    @Override
    public List<Check> checks(Injector injector) {
        Secrets secrets = injector.getInstance(Secrets.class);
        return Stream.of(ChatService.values())
                .filter(service -> service.missingFrom(secrets).size()
                        < service.credentials().size())
                .map(service -> check(service, service.missingFrom(secrets), injector.getInstance(Channels.class)))
                .toList();
    }

    private static Check check(ChatService service, List<String> missing, Channels channels) {
        String name = service.app().name();
        if (!missing.isEmpty()) {
            return Check.warning(name, String.join(", ", missing) + " is missing. Run: rowbot channels add " + name);
        }
        return channels.pairing(name)
                .owner()
                .map(owner -> Check.ok(name, "paired with " + owner.name()))
                .orElse(Check.warning(name, "Nobody is paired. Run: rowbot channels pair " + name));
    }

    @Provides
    @Singleton
    Channels channels(Secrets secrets, Settings settings, Store store, Invocation invocation) {
        return new Channels(
                ChatService.apps(
                        secrets, service -> settings.get(address(service)), new Proxies(invocation.environment())),
                store,
                InstantSource.system());
    }

    @Provides
    Delivery delivery(Channels channels) {
        return channels;
    }
}
