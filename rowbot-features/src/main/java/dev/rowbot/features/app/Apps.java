package dev.rowbot.features.app;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.app.AppAccess;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.features.discovery.CatalogApp;
import dev.rowbot.features.discovery.ToolSource;
import dev.rowbot.ports.app.AppConnector;
import dev.rowbot.ports.app.AppEntry;
import dev.rowbot.ports.file.Disk;
import dev.rowbot.ports.process.Processes;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * MCP servers and plugins as a source of the catalog. An app starts when it is first called, or first searched while its
 * tools are not known yet, and runs until this is closed. A call is never repeated.
 */
public final class Apps implements ToolSource {
    private final AppRegistry registry;
    private final Launcher launcher;
    private final Disk disk;
    private final InstantSource clock;
    private final Map<List<Object>, AppCalls> inUse = new HashMap<>();

    /** Pictures and files that apps return are written with {@code disk}. */
    public Apps(AppRegistry registry, AppConnector connector, Processes processes, Disk disk, InstantSource clock) {
        this.registry = registry;
        this.launcher = new Launcher(connector, processes, registry.files, disk);
        this.disk = disk;
        this.clock = clock;
    }

    @Override
    public List<CatalogApp> apps(ToolContext context) {
        Declared declared =
                registry.declared(context.workspace(), context.setup().options());
        endRemoved(declared);
        List<CatalogApp> apps = new ArrayList<>();
        for (AppEntry entry : declared.entries()) {
            App app = registry.app(entry, context);
            if (app.enabled()) {
                apps.add(new CatalogApp(
                        app.name(),
                        entry.description(),
                        app.access() == AppAccess.READ_ONLY,
                        () -> calls(entry).tools()));
            }
        }
        if (!declared.problems().isEmpty()) {
            apps.add(new CatalogApp("mcp.json", "cannot be read", true, () -> {
                throw new RowbotException(String.join(" ", declared.problems()));
            }));
        }
        return apps;
    }

    /** Connects to an app on a thread of its own, which also renews what is remembered of its tools. */
    public CompletableFuture<Health> check(AppEntry entry) {
        return CompletableFuture.supplyAsync(() -> health(calls(entry).connection), task -> {
            var thread = new Thread(task, "app-check " + entry.name());
            thread.setDaemon(true);
            thread.start();
        });
    }

    private static Health health(Connection connection) {
        try {
            return new Health(connection.readyForACall().tools(), null);
        } catch (RowbotException e) {
            return new Health(List.of(), e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Health(List.of(), "The check was interrupted.");
        }
    }

    @Override
    public synchronized void close() {
        inUse.values().forEach(calls -> calls.connection.close());
        inUse.clear();
    }

    private synchronized AppCalls calls(AppEntry entry) {
        // One declaration is several servers if it names the workspace.
        List<Object> key = List.of(App.key(entry), entry.server());
        AppCalls calls = inUse.get(key);
        if (calls == null || !calls.connection.entry.revision().equals(entry.revision())) {
            Optional.ofNullable(calls).ifPresent(outdated -> outdated.connection.close());
            calls = new AppCalls(new Connection(entry, launcher, registry.toolLists(), clock), registry, disk);
            inUse.put(key, calls);
        }
        return calls;
    }

    private synchronized void endRemoved(Declared declared) {
        for (var all = inUse.values().iterator();
                all.hasNext() && declared.problems().isEmpty(); ) {
            Connection connection = all.next().connection;
            if (connection.entry.origin() != AppEntry.Origin.FOLDER
                    && declared.entries().stream()
                            .noneMatch(entry -> entry.name().equals(connection.entry.name()))) {
                connection.close();
                all.remove();
            }
        }
    }
}
