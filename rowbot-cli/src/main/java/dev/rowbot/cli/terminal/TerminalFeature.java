package dev.rowbot.cli.terminal;

import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import java.util.List;

/** {@code /terminal}. */
public final class TerminalFeature extends Feature {
    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("terminal", "Show or hide your own shell (Ctrl+T)", TerminalCommand.class));
    }
}
