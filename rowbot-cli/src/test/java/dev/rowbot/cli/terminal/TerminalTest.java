package dev.rowbot.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import dev.rowbot.cli.RealTerminal;
import dev.rowbot.ports.process.ProcessId;
import dev.rowbot.testkit.model.ModelServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real shell inside a real session. Words are split as in {@code a''b} so that their echo is not taken for output. */
class TerminalTest {

    @RegisterExtension
    final CliExtension cli = new CliExtension();

    private final RealTerminal terminal = new RealTerminal(cli);
    private final ModelServer model = cli.modelServer();

    @BeforeEach
    void useBash() throws IOException {
        cli.env("SHELL", "/bin/bash");
        Files.writeString(cli.home().resolve(".bashrc"), "PS1='mine> '\n");
    }

    @Test
    void theShellIsARealOneThatSurvivesHidingAndEndsWithRowbot() throws IOException {
        Files.writeString(cli.workspace().resolve("notes.txt"), "first words\n");
        cli.env("TERMINAL", program("app", "pwd > opened").toString());
        terminal.start(
                        80,
                        "before=$(stty -g); rowbot --model openai:scripted; [ $before = $(stty -g) ] && echo restored")
                .sees("of context")
                .press("a draft", "C-t")
                .sees("mine>")
                .press("kept=42; printf '\\e[31mr%sd\\e[m\\n' e; sh -c 'echo sl''eeping; exec sleep 600'", "Enter")
                .sees("sleeping")
                .press("C-c")
                .sees("^C\nmine>");
        assertThat(terminal.styledText()).contains("\033[31mred");

        terminal.resize(100)
                .press("until [ \"$(stty size)\" = '30 100' ]; do sleep 0.1; done; echo wi''der", "Enter")
                .sees("wider\nmine>");
        terminal.press("vim -u NONE -n not", "Tab", "; echo sa''ved", "Enter")
                .sees("first words")
                .press("C-t")
                .sees("Terminal hidden", "❯ a draft");
        assertThat(terminal.text()).doesNotContain("first words");
        terminal.press("C-t")
                .sees("first words")
                .press("A, more", "Escape", ":wq", "Enter")
                .sees("saved\nmine>");
        terminal.press("echo value $kept; mkdir inner; cd inner; echo in''side", "Enter")
                .sees("value 42", "inside\nmine>");
        assertThat(cli.workspace().resolve("notes.txt")).hasContent("first words, more");

        terminal.press("C-]", "o")
                .sees("Opened your terminal")
                .until(() -> assertThat(cli.workspace().resolve("inner/opened")).exists());

        terminal.press("C-]", "c", "echo cle''ared", "Enter")
                .sees("cleared")
                .press("C-t")
                .sees("❯ a draft")
                .press("C-t")
                .until(() -> assertThat(terminal.text().stripTrailing()).endsWith("mine>"));
        terminal.press("exit 3", "Enter")
                .sees("exited with code 3")
                .press("Enter", "sh -c \"echo fresh$kept; exec sleep 600\"", "Enter")
                .sees("fresh\n");
        List<ProcessHandle> started = terminal.process().descendants().toList();
        terminal.process().destroy();
        terminal.sees("restored")
                .until(() -> assertThat(started)
                        .isNotEmpty()
                        .allMatch(process -> ProcessId.of(process).find().isEmpty()));
        assertThat(cli.dataFolder().resolve("cache/terminal")).isEmptyDirectory();
    }

    @Test
    void theAgentCanNeitherReadItNorTypeIntoItEvenOnHandsOff() throws IOException {
        cli.run("approvals", "enable-hands-off", "--yes");
        terminal.start(80, "rowbot --model openai:scripted --approvals hands-off")
                .sees("of context")
                .press("/terminal", "Enter")
                .sees("mine>")
                .press("tty > device; echo pri''vate", "Enter")
                .sees("private")
                .press("C-t")
                .sees("Terminal hidden");
        String device = Files.readString(cli.workspace().resolve("device")).strip();
        model.calls(
                        "run_command",
                        "{\"command\": \"touch changed; ls /dev/pts; printf 'in%s' truder > $(cat device)\"}")
                .calls("read_file", "{\"path\": \"" + device + "\"}")
                .calls("write_file", "{\"path\": \"" + device + "\", \"content\": \"text\"}")
                .says("Gave up");

        terminal.press("Try", "Enter")
                .sees("Gave up", "3 failed")
                .press("C-t", "echo ba''ck", "Enter")
                .sees("back");

        assertThat(cli.workspace().resolve("changed")).exists();
        assertThat(terminal.text()).doesNotContain("intruder");
        assertThat(model.requests().get(3).results()).noneMatch(result -> result.contains("private"));
    }

    @Test
    void aTurnThatIsApprovedElsewhereGoesOnWhileTheShellIsShown() {
        model.calls("write_file", "{\"path\": \"a.txt\", \"content\": \"text\"}")
                .says("Written");
        terminal.start(80, "rowbot --model openai:scripted")
                .sees("of context")
                .press("Write", "Enter")
                .sees("[y] Approve")
                .press("C-t")
                .sees("mine>")
                .press("y")
                .sees("mine> y");

        cli.run("approvals", "approve", (String)
                cli.run("approvals", "--output=json").rows().get(0).get("id"));

        terminal.until(() -> assertThat(model.requests()).hasSize(2));
        assertThat(terminal.text()).doesNotContain("Written");
        terminal.press("C-t").sees("✓ Approved", "Written");
    }

    @Test
    void withoutATerminalItSaysWhatItNeeds() {
        assertThat(cli.piping("/terminal\n").run("--model", ModelServer.MODEL).err())
                .contains("needs a terminal");
    }

    private Path program(String name, String script) throws IOException {
        Path file = Files.writeString(cli.home().resolve(name), "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
