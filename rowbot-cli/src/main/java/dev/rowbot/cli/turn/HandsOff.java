package dev.rowbot.cli.turn;

import dev.rowbot.adapters.files.setting.SharedFile;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.setting.Folders;
import jakarta.inject.Inject;
import java.nio.file.Files;

/** The notice that must be accepted, once on this computer, before Hands-off can be chosen. */
public final class HandsOff {
    private static final String NOTICE = """
            Hands-off runs every action without asking, and marks each one. That includes:
              - commands, edits, deletions, installs and pushes
              - messages, payments and other high-impact actions of apps
              - screen and camera captures
              - reading rowbot's own data, if that setting is on
              - the approvals in workflows
            Blocked commands, deny rules, read-only profiles and whatever is switched off
            stay refused, and secrets stay hidden.""";

    private final Folders folders;

    @Inject
    HandsOff(Folders folders) {
        this.folders = folders;
    }

    public boolean isAccepted() {
        return Files.exists(record().path());
    }

    /** Shows the notice if it is still due, asks unless the user has {@code agreed}, and says whether it stands accepted. */
    public boolean offer(Console console, boolean agreed) {
        if (!isAccepted()) {
            console.print(NOTICE);
            if (agreed || console.confirm("Turn on?")) {
                record().update(earlier -> NOTICE + "\n");
            }
        }
        return isAccepted();
    }

    private SharedFile record() {
        return new SharedFile(folders.data().resolve("hands-off-accepted"));
    }
}
