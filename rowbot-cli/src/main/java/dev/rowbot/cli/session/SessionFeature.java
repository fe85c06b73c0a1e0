package dev.rowbot.cli.session;

import com.google.inject.Provides;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.screen.Screen;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Terminal;
import org.jline.utils.InfoCmp;

/** Plain {@code rowbot}, and the slash commands that are about the session itself. */
public final class SessionFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of(NO_SUBCOMMAND, SessionCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                own("approvals", "Answer what is waiting, or set the level"),
                own("attach", "Attach a file or picture to the next message"),
                own("compact", "Summarise the history to make room"),
                own("continue", "Go on with a turn that stopped or failed"),
                own("help", "List the commands and keys"),
                own("model", "Show or change the model"),
                own("new", "Start a new conversation"),
                own("quit", "Leave rowbot"),
                own("resume", "List conversations, or reopen one"),
                Slash.of("steps", "Open the tool steps", StepsCommand.class));
    }

    /** The terminal of a live session. While a slash command runs, it is in its usual modes and nothing else uses it. */
    @Provides
    @Singleton
    @SuppressWarnings("CloseableProvides") // The lifetime closes it.
    Terminal terminal(Screen screen, Lifetime lifetime) {
        Terminal terminal = screen.openTerminal();
        lifetime.atExit(() -> {
            terminal.writer().print(LineReaderImpl.BRACKETED_PASTE_OFF);
            terminal.puts(InfoCmp.Capability.keypad_local);
            terminal.flush();
            try {
                terminal.close();
            } catch (IOException e) {
                // A terminal that has gone away needs no restoring.
            }
        });
        return terminal;
    }

    private static Slash own(String name, String description) {
        return Slash.of(name, description, SessionCommands.class, name);
    }
}
