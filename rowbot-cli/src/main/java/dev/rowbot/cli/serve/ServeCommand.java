package dev.rowbot.cli.serve;

import com.google.inject.Injector;
import dev.rowbot.adapters.web.WebServer;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.TakesTurns;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve the web page, and run channels and schedules.")
final class ServeCommand implements Runnable, TakesTurns {
    private final List<Feature> features;
    private final Injector injector;

    @Option(names = "--port", paramLabel = "N", description = "The port; 0 takes a free one. Default: 7680.")
    int port = 7680;

    @Inject
    ServeCommand(List<Feature> features, Injector injector) {
        this.features = features;
        this.injector = injector;
    }

    @Override
    public void run() {
        Lifetime lifetime = injector.getInstance(Lifetime.class);
        StopSignal stop = lifetime.interruption();
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        var services = new Services();
        features.forEach(feature -> feature.serve(services, injector));
        WebServer server = new WebServer(port, services.webhooks());
        lifetime.atExit(server::close);
        rowbot.worker().only(services::wants).start();
        injector.getInstance(Console.class).print("Serving at http://127.0.0.1:" + server.port() + "/");
        boolean unused = stop.await(Duration.ofDays(36_500));
    }
}
