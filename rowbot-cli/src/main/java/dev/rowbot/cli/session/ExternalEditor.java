package dev.rowbot.cli.session;

import dev.rowbot.adapters.files.setting.SharedFile;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Texts;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lets the user write a message in their own editor. */
final class ExternalEditor {
    private final Invocation invocation;
    private final Folders folders;
    private final Console console;

    @Inject
    ExternalEditor(Invocation invocation, Folders folders, Console console) {
        this.invocation = invocation;
        this.folders = folders;
        this.console = console;
    }

    /** Returns the text as the editor left it, or as it was if the editor failed. */
    String edit(String draft) {
        String editor = invocation
                .variable("VISUAL")
                .or(() -> invocation.variable("EDITOR"))
                .orElse("vi");
        try {
            Path file =
                    Files.writeString(Files.createTempFile(folders.data(), "message", ".md"), Texts.wellFormed(draft));
            try {
                // The user's own program on the user's own terminal, which the process port does not hand out.
                Process process = new ProcessBuilder("sh", "-c", editor + " \"$1\"", "sh", file.toString())
                        .inheritIO()
                        .start();
                if (process.onExit().join().exitValue() == 0) {
                    return new SharedFile(file).read().stripTrailing();
                }
            } finally {
                Files.deleteIfExists(file);
            }
            console.note(editor + " failed, so the message is unchanged. Check VISUAL or EDITOR.");
        } catch (IOException | RowbotException e) {
            console.note("Cannot use the editor " + editor + ": " + e.getMessage());
        }
        return draft;
    }
}
