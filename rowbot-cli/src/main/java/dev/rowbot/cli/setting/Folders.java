package dev.rowbot.cli.setting;

import dev.rowbot.adapters.files.setting.OwnerOnly;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.domain.RowbotException;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** rowbot's own folders. Asking for one creates it, for its owner only. */
public final class Folders {
    private final Invocation invocation;

    @Inject
    Folders(Invocation invocation) {
        this.invocation = invocation;
    }

    /** Conversations, settings and keys: {@code ROWBOT_HOME}. */
    public Path data() {
        return folder("ROWBOT_HOME", "~/.rowbot");
    }

    /** The conversations' files: {@code ROWBOT_FILES}. */
    public Path files() {
        return folder("ROWBOT_FILES", "~/.local/share/rowbot");
    }

    /** Where rowbot's own code lies: where its launcher says that it is installed, and the cache of unpacked code. */
    public List<Path> installation() {
        return Stream.of(
                        Optional.ofNullable(System.getProperty("rowbot.installation")),
                        invocation.variable("XDG_CACHE_HOME").map(cache -> cache + "/rowbot"),
                        Optional.of("~/.cache/rowbot"))
                .flatMap(Optional::stream)
                .map(invocation::resolve)
                .toList();
    }

    private Path folder(String variable, String usual) {
        try {
            return OwnerOnly.folder(
                    invocation.resolve(invocation.variable(variable).orElse(usual)));
        } catch (RowbotException e) {
            throw new RowbotException(e.getMessage() + " The variable " + variable + " names the place.", e);
        }
    }
}
