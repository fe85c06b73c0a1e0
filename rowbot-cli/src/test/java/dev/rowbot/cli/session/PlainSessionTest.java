package dev.rowbot.cli.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import dev.rowbot.cli.Notes;
import dev.rowbot.cli.Notes.Note;
import dev.rowbot.domain.model.Message;
import dev.rowbot.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlainSessionTest {
    private final Notes notes = new Notes();

    @RegisterExtension
    final CliExtension cli = new CliExtension().with(notes);

    private final ScriptedModel model = cli.scripted();

    @Test
    void aPipedLineNeverAnswersACard() {
        model.calls("note", new Note("a"));

        var result = cli.piping("Note a\ny\n").run();

        assertThat(result.status()).isEqualTo(3);
        assertThat(notes.written()).isEmpty();
    }

    @Test
    void slashCommandsActOnTheOpenConversation() {
        model.calls("note", new Note("a")).says("Refused").says("Fresh");

        var result = cli.piping(
                        "/approvals block\nNote a\n/steps 1\n/new\n/etc/hosts is odd\n/hlep\n/co\n/config get data-folder.agent-can-read\n/quit\nunread\n")
                .run();

        assertThat(result.out()).contains("The level is now Block.", "1. ✗ note (refused) Write a", "Fresh", "false");
        assertThat(result.err()).contains("Did you mean /help?", "/co could be /compact, /config");
        assertThat(model.lastRequest().messages())
                .singleElement()
                .extracting(Message::text)
                .isEqualTo("/etc/hosts is odd");
    }

    @Test
    void stepsOpensTheLatestTurnThatHadAny() {
        model.calls("note", new Note("a"))
                .says("One")
                .calls("note", new Note("b"))
                .says("Two")
                .says("Three");

        var result =
                cli.piping("/approvals block\nNote a\nNote b\nThanks\n/steps\n").run();

        assertThat(result.out()).contains("2. ✗ note (refused) Write b").doesNotContain("Write a");
    }

    @Test
    void resumeTakesANumberFromItsList() {
        model.says("Its reply");
        cli.run("run", "A question");

        assertThat(cli.piping("/resume\n/resume 1\n").run().out()).contains("1  A question", "● Its reply");
    }

    @Test
    void continueReopensTheLastConversationOfThisFolderOnly() throws IOException {
        Files.createDirectory(cli.workspace().resolve("sub"));
        assertThat(cli.run("--continue").status()).isEqualTo(1);
        model.says("Here").says("There");
        cli.run("run", "One");
        cli.run("run", "--workspace=sub", "Two");

        assertThat(cli.run("--continue").out()).contains("❯ One", "● Here").doesNotContain("There");
    }

    @Test
    void aReopenedSessionDoesNotInheritWhatAnEarlierRunAllowed() {
        model.calls("write_file", Map.of("path", "a.txt", "content", "a"))
                .says("Done")
                .calls("write_file", Map.of("path", "b.txt", "content", "b"));
        cli.run("run", "--allow", "write:*.txt", "One");

        assertThat(cli.piping("Two\n").run("--continue").status()).isEqualTo(3);
        assertThat(cli.workspace().resolve("a.txt")).exists();
        assertThat(cli.workspace().resolve("b.txt")).doesNotExist();
    }

    @Test
    void aSessionWithoutAMessageLeavesNoConversation() {
        assertThat(cli.piping("\uFEFF/help\r\n/approvals auto\n/new\n").run().out())
                .contains("/compact", "Ctrl+G");

        assertThat(cli.run("conversations", "--output=json").rows()).isEmpty();
    }
}
