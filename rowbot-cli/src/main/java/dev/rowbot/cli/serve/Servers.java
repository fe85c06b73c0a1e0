package dev.rowbot.cli.serve;

import dev.rowbot.adapters.files.setting.SharedFile;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.engine.json.Json;
import dev.rowbot.engine.json.RecordType;
import dev.rowbot.ports.process.ProcessId;
import dev.rowbot.ports.time.Registration;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the running servers of this data folder are, so that another command can make a link to one. */
final class Servers {
    private record Server(String origin, ProcessId process) {}

    private final SharedFile file;

    @Inject
    Servers(Folders folders) {
        this.file = new SharedFile(folders.data().resolve(".servers"));
    }

    Registration add(String origin) {
        String line = Json.write(new Server(origin, ProcessId.of(ProcessHandle.current()))) + "\n";
        file.update(
                text -> running(text).map(server -> Json.write(server) + "\n").collect(Collectors.joining()) + line);
        return () -> file.update(text -> text.replace(line, ""));
    }

    /** The origin of the one that started last. */
    Optional<String> latest() {
        return running(file.read()).map(Server::origin).reduce((earlier, later) -> later);
    }

    private static Stream<Server> running(String text) {
        return text.lines()
                .map(RecordType.of(Server.class)::read)
                .filter(server -> server.process().find().isPresent());
    }
}
