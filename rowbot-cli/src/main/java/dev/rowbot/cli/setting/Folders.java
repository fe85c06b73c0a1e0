package dev.rowbot.cli.setting;

import dev.rowbot.adapters.files.setting.OwnerOnly;
import dev.rowbot.cli.console.Invocation;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.Optional;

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

    /** Where rowbot itself is installed, as its launcher says. */
    public Optional<Path> installation() {
        return Optional.ofNullable(System.getProperty("rowbot.installation")).map(Path::of);
    }

    private Path folder(String variable, String usual) {
        return OwnerOnly.folder(invocation.resolve(invocation.variable(variable).orElse(usual)));
    }
}
