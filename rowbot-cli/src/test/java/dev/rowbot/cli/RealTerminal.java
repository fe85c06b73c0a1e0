package dev.rowbot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;

/** A shell on a real pseudo-terminal, in a tmux server of its own, from which the command runs as a real process. */
public final class RealTerminal {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final CliExtension cli;

    /** It uses the folders and variables of {@code cli}, and ends with it. */
    public RealTerminal(CliExtension cli) {
        this.cli = cli;
        cli.atEnd(this::end);
    }

    /** Runs {@code script} in bash, where {@code rowbot} is the command under test. The screen stays readable afterwards. */
    public RealTerminal start(int columns, String script) {
        String function =
                "rowbot() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC dev.rowbot.cli.Main \"$@\"; }\n";
        tmux(
                "-f",
                "/dev/null",
                "new-session",
                "-d",
                "-x",
                "" + columns,
                "-y",
                "30",
                "-c",
                cli.workspace().toString(),
                "bash",
                "-c",
                "trap : INT\n" + function + script + "\necho \"[exit $?]\"\nread -r");
        return this;
    }

    /** Presses keys by their tmux names, such as {@code Enter} or {@code C-c}; any other word is typed. */
    public RealTerminal press(String... keys) {
        tmux(Stream.concat(Stream.of("send-keys", "--"), Stream.of(keys)).toArray(String[]::new));
        return this;
    }

    public RealTerminal paste(String text) {
        tmux("set-buffer", "--", text);
        tmux("paste-buffer", "-p");
        return this;
    }

    public RealTerminal resize(int columns) {
        tmux("resize-window", "-x", "" + columns);
        return this;
    }

    /** Waits until the screen or its scrollback has all of {@code words}. */
    public RealTerminal sees(String... words) {
        return until(() -> assertThat(text()).contains(words));
    }

    /** Waits until a session's turn is over, which is later than its reply can be read. */
    public RealTerminal seesIdlePrompt() {
        return until(
                () -> assertThat(text().stripTrailing()).endsWith("context").doesNotContain("Esc stops"));
    }

    /** Waits until {@code check} passes. A single look may catch the screen half drawn. */
    public RealTerminal until(ThrowingRunnable check) {
        await().atMost(PATIENCE).pollDelay(Duration.ZERO).untilAsserted(check);
        return this;
    }

    /** The scrollback and the screen. */
    public String text() {
        return tmux("capture-pane", "-p", "-S", "-");
    }

    /** The same, with the escape sequences of its styles. */
    public String styledText() {
        return tmux("capture-pane", "-p", "-e", "-S", "-");
    }

    /** The command's process. */
    public ProcessHandle process() {
        return started().get(0);
    }

    private List<ProcessHandle> started() {
        long shell = Long.parseLong(tmux("display-message", "-p", "#{pane_pid}").strip());
        return ProcessHandle.of(shell).stream().flatMap(ProcessHandle::children).toList();
    }

    private void end() {
        if (Files.exists(socket())) {
            List<ProcessHandle> started = started();
            started.forEach(ProcessHandle::destroy);
            await().atMost(PATIENCE).until(() -> started.stream().noneMatch(ProcessHandle::isAlive));
            tmux("kill-server");
        }
    }

    private Path socket() {
        return cli.home().resolve("tmux");
    }

    private String tmux(String... arguments) {
        var command = new ProcessBuilder(
                Stream.concat(Stream.of("tmux", "-u", "-S", socket().toString()), Stream.of(arguments))
                        .toList());
        command.environment().clear();
        command.environment().putAll(cli.environment());
        command.environment()
                .putAll(Map.of(
                        "LC_ALL",
                        "C.UTF-8",
                        "USER",
                        "tester",
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "CLASSPATH",
                        System.getProperty("java.class.path")));
        try {
            Process process = command.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
