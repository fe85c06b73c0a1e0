package dev.rowbot.cli.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.view.Block;
import dev.rowbot.domain.RowbotException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Shows styled text on the standard streams, as far as they can take it. */
@Singleton
public final class Screen {
    private static final int USUAL_WIDTH = 80;
    private static final int UNBROKEN = 10_000;

    private final Invocation invocation;
    private final Console console;
    private volatile @Nullable Terminal opened;

    @Inject
    Screen(Invocation invocation, Console console) {
        this.invocation = invocation;
        this.console = console;
    }

    /** Shows a result. */
    public void print(Block block) {
        boolean terminal = invocation.outputIsTerminal().getAsBoolean();
        write(block.lines(width(terminal)), terminal, console.out());
    }

    /** Shows progress or a question. */
    public void note(Block block) {
        boolean terminal = invocation.inputIsTerminal().getAsBoolean();
        write(block.lines(width(terminal)), terminal, console.err());
    }

    /** Whether a person sits at a terminal that can redraw itself. */
    public boolean isLive() {
        return !isDumb()
                && invocation.inputIsTerminal().getAsBoolean()
                && invocation.outputIsTerminal().getAsBoolean();
    }

    private boolean isDumb() {
        return invocation
                .variable("TERM")
                .filter(type -> !type.startsWith("dumb"))
                .isEmpty();
    }

    /** Returns {@code line} without its styles if the user wants none. */
    public AttributedString tinted(AttributedString line) {
        return isDumb() || invocation.variable("NO_COLOR").isPresent() ? new AttributedString(line.toString()) : line;
    }

    /** Takes over the process's terminal. Closing it puts the terminal's modes back. */
    public Terminal openTerminal() {
        try {
            opened = TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOutOrSysErr)
                    .provider(TerminalBuilder.PROP_PROVIDER_JNI)
                    .type(isDumb() ? "ansi" : null)
                    .nativeSignals(false)
                    .dumb(false)
                    .encoding(UTF_8)
                    .stdinEncoding(UTF_8)
                    .stdoutEncoding(UTF_8)
                    .stderrEncoding(UTF_8)
                    .build();
            return opened;
        } catch (IOException | IllegalStateException e) {
            throw new RowbotException(
                    "Cannot take over this terminal (" + e.getMessage() + "). Use rowbot run with --on-ask exit.", e);
        }
    }

    /** The last column stays free, since terminals differ on what writing to it does. */
    public static int widthOf(Terminal terminal) {
        return (terminal.getWidth() > 0 ? terminal.getWidth() : USUAL_WIDTH) - 1;
    }

    private int width(boolean terminal) {
        if (terminal && opened != null) {
            return widthOf(opened);
        }
        int columns = invocation
                .variable("COLUMNS")
                .filter(text -> text.matches("\\d{2,4}"))
                .map(Integer::parseInt)
                .orElse(USUAL_WIDTH);
        return terminal ? columns - 1 : UNBROKEN;
    }

    private void write(List<AttributedString> lines, boolean terminal, PrintWriter stream) {
        lines.forEach(line -> stream.write((terminal ? tinted(line).toAnsi() : line.toString()) + "\n"));
        stream.flush();
    }
}
