package dev.rowbot.cli.app;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.files.app.LocalAppFiles;
import dev.rowbot.adapters.mcp.McpConnector;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.web.Proxies;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.app.AppRegistry;
import dev.rowbot.features.app.Apps;
import dev.rowbot.features.app.Declared;
import dev.rowbot.features.command.ShellTools;
import dev.rowbot.features.custom.CustomTools;
import dev.rowbot.features.discovery.DiscoveryTools;
import dev.rowbot.ports.app.AppConnector;
import dev.rowbot.ports.app.AppEntry;
import dev.rowbot.ports.app.AppFiles;
import dev.rowbot.ports.app.AppServer;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.trust.Trust;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** MCP servers, plugins and Custom Tools in the catalog, {@code rowbot apps}, and the gateway. */
public final class AppsFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("apps", AppsCommand.class, "mcp", McpCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("apps", "List apps, and turn them on or off in this conversation", AppsCommand.class));
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        ShellTools shell = injector.getInstance(ShellTools.class);
        var custom = new CustomTools(injector.getInstance(Store.class));
        DiscoveryTools catalog = injector.getInstance(DiscoveryTools.class);
        catalog.add(injector.getInstance(Apps.class));
        catalog.add(custom.source(shell));
        builder.tool(custom.builder(shell)).secrets(() -> declared(injector).secrets());
        declared(injector)
                .problems()
                .forEach(problem -> injector.getInstance(Console.class).note("Warning: " + problem));
    }

    @Override
    public List<Check> checks(Injector injector) {
        Declared declared = declared(injector);
        List<Check> checks = new ArrayList<>();
        declared.problems().forEach(problem -> checks.add(Check.failed("apps", problem)));
        for (AppEntry entry : declared.entries()) {
            if (entry.server() instanceof AppServer.Unusable unusable) {
                checks.add(Check.warning("app " + entry.name(), unusable.why()));
            }
        }
        return checks.isEmpty()
                ? List.of(Check.ok("apps", declared.entries().size() + " declared. To try them: rowbot apps list"))
                : checks;
    }

    @Override
    public List<String> mentions(Injector injector) {
        return declared(injector).entries().stream().map(AppEntry::name).toList();
    }

    private static Declared declared(Injector injector) {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        return injector.getInstance(AppRegistry.class).declared(options.workspace(), options.all());
    }

    @Provides
    @Singleton
    AppFiles files(Folders folders, Invocation invocation, Secrets secrets) {
        return new LocalAppFiles(folders.data(), invocation.home(), secrets);
    }

    @Provides
    @Singleton
    AppRegistry registry(AppFiles files, Trust trust, Store store) {
        return new AppRegistry(files, trust, store);
    }

    @Provides
    AppConnector connector(Processes processes, Secrets secrets, Invocation invocation) {
        return new McpConnector(processes, secrets, McpConnector.Limits.USUAL, new Proxies(invocation.environment()));
    }

    @Provides
    @Singleton
    Apps apps(AppRegistry registry, AppConnector connector, Processes processes, Lifetime lifetime) {
        var apps = new Apps(registry, connector, processes, new LocalDisk(), InstantSource.system());
        lifetime.atExit(apps::close);
        return apps;
    }
}
