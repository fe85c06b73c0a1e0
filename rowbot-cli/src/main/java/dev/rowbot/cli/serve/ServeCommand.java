package dev.rowbot.cli.serve;

import com.google.inject.Injector;
import dev.rowbot.adapters.web.Address;
import dev.rowbot.adapters.web.Panel;
import dev.rowbot.adapters.web.Row;
import dev.rowbot.adapters.web.WebServer;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.Faults;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.TakesTurns;
import dev.rowbot.cli.turn.LevelOption;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.web.LocalAddresses;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Serve the web page to paired devices, and run channels and schedules.",
        footer = {
            "%nThe turn options apply to chats that start on the page or in a channel. Examples:",
            "  rowbot serve --approvals auto",
            "  rowbot serve --trusted-proxy 127.0.0.1 --url https://rowbot.example.org"
        })
final class ServeCommand implements Runnable, TakesTurns {
    private static final String TLS_PASSWORD = "ROWBOT_TLS_PASSWORD";
    private static final int TURNS_RESUMED_AT_ONCE = 256;

    private final List<Feature> features;
    private final Injector injector;

    @Option(names = "--port", paramLabel = "N", description = "The port; 0 takes a free one. Default: 7680.")
    int port = 7680;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Listen here. Anything but 127.0.0.1 needs --url, and --tls or --trusted-proxy.")
    String host = "127.0.0.1";

    @Option(names = "--url", paramLabel = "URL", description = "The https:// address that other devices open.")
    @Nullable
    URI url;

    @Option(
            names = "--tls",
            paramLabel = "FILE",
            description = "A PKCS #12 key store. Its password is the secret " + TLS_PASSWORD + ".")
    @Nullable
    Path keyStore;

    @Option(
            names = "--trusted-proxy",
            paramLabel = "ADDRESS",
            description = "The computer that provides TLS, and passes requests on with their Host.")
    @Nullable
    String proxy;

    @Mixin
    final LevelOption approvals;

    @Inject
    ServeCommand(List<Feature> features, LevelOption approvals, Injector injector) {
        this.approvals = approvals;
        this.features = features;
        this.injector = injector;
    }

    @Override
    public void run() {
        Address address = address();
        approvals
                .level()
                .ifPresent(level -> injector.getInstance(RowbotBuilder.class).approvals(level));
        Lifetime lifetime = injector.getInstance(Lifetime.class);
        StopSignal stop = lifetime.interruption();
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        WebServer server = WebServer.start(rowbot, address, injector.getInstance(AppHost.class));
        lifetime.atExit(server::close);
        lifetime.atExit(injector.getInstance(Servers.class).add(server.origin()));
        keepFromBrowser(LocalAddresses.of(rowbot), server.port(), lifetime);
        startServices(rowbot);

        injector.getInstance(Console.class).note("Serving until Ctrl+C. Paired devices open " + server.origin());
        injector.getInstance(PairingLink.class).print(server.devices().invite(server.origin(), null), false);
        stop.await(ChronoUnit.MILLENNIA.getDuration());
    }

    private void keepFromBrowser(LocalAddresses addresses, int bound, Lifetime lifetime) {
        lifetime.atExit(addresses.reserve(bound));
        injector.getInstance(Services.class)
                .panel(new Panel(
                        "browser",
                        "Manage browser",
                        "The addresses on this computer that rowbot's browser may open in this chat.",
                        conversation -> addresses.list(conversation.id()).stream()
                                .map(ServeCommand::row)
                                .toList(),
                        (conversation, allowed) -> addresses.remove(conversation.id(), allowed)));
    }

    private static Row row(LocalAddresses.Allowed allowed) {
        String ends = Durations.between(Instant.now(), allowed.until());
        return new Row(allowed.address(), allowed.address(), "Allowed by " + allowed.by() + ", ends in " + ends);
    }

    private void startServices(Rowbot rowbot) {
        Services services = injector.getInstance(Services.class);
        services.resume(new Takeover(rowbot));
        for (Feature feature : features) {
            try {
                feature.serve(services, injector);
            } catch (RuntimeException e) {
                services.warn(Faults.explained(e).getMessage());
            }
        }
        // It ends with the engine, which stops the turns that closing it would wait for.
        rowbot.worker().threads(TURNS_RESUMED_AT_ONCE).only(services::wants).start();
    }

    private String tlsPassword() {
        return injector.getInstance(Secrets.class).get(TLS_PASSWORD).orElse("");
    }

    private Address address() {
        try {
            return new Address(
                    Address.named(host),
                    port,
                    url,
                    keyStore == null ? null : Address.tls(keyStore, tlsPassword()),
                    proxy == null ? null : Address.named(proxy));
        } catch (RowbotException e) {
            throw new UsageException(e.getMessage() + "\nSee: rowbot serve --help");
        }
    }
}
