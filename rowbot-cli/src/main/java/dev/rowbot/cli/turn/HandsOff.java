package dev.rowbot.cli.turn;

import dev.rowbot.adapters.files.setting.SharedFile;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.approval.ApprovalLevel;
import jakarta.inject.Inject;
import java.nio.file.Files;

/** The notice that must be accepted, once on this computer, before Hands-off can be chosen. */
public final class HandsOff {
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
            console.print(ApprovalLevel.HANDS_OFF_NOTICE);
            if (agreed || console.confirm("Turn on?")) {
                accept();
            }
        }
        return isAccepted();
    }

    /** Records that the user has read the notice and agreed. */
    public void accept() {
        record().update(earlier -> ApprovalLevel.HANDS_OFF_NOTICE + "\n");
    }

    private SharedFile record() {
        return new SharedFile(folders.data().resolve("hands-off-accepted"));
    }
}
