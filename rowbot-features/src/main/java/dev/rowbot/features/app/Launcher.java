package dev.rowbot.features.app;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.place.Places;
import dev.rowbot.ports.app.AppConnector;
import dev.rowbot.ports.app.AppEntry;
import dev.rowbot.ports.app.AppFiles;
import dev.rowbot.ports.app.AppServer;
import dev.rowbot.ports.app.AppSession;
import dev.rowbot.ports.file.Disk;
import dev.rowbot.ports.process.Confinement;
import dev.rowbot.ports.process.Launch;
import dev.rowbot.ports.process.Processes;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Opens sessions, and decides what a server's program gets to see. */
record Launcher(AppConnector connector, Processes processes, AppFiles files, Disk disk) {
    AppSession open(AppEntry entry) {
        AppServer server = entry.server();
        if (server instanceof AppServer.Remote remote) {
            return connector.connect(entry.name(), remote);
        }
        if (server instanceof AppServer.Program program) {
            return connector.start(entry.name(), launch(program));
        }
        if (server instanceof AppServer.Plugin plugin) {
            return connector.start(entry.name(), new PluginCell(processes, files, disk).launch(plugin));
        }
        throw new RowbotException(((AppServer.Unusable) server).why());
    }

    // A server that the user put inside the data folder, or pointed at it, still must not have the keys.
    private Launch launch(AppServer.Program program) {
        Path data = files.dataFolder();
        boolean livesThere = program.folder().startsWith(data)
                || Stream.concat(program.command().stream(), program.environment().values().stream())
                        .anyMatch(word -> (word + File.separator).contains(data + File.separator));
        Confinement confinement = Confinement.NONE;
        for (Path hidden : livesThere ? Places.KEYS.stream().map(data::resolve).toList() : List.of(data)) {
            confinement = confinement.hiding(hidden);
        }
        return processes
                .launch(program.folder(), program.command())
                .with(program.environment())
                .confined(confinement);
    }
}
