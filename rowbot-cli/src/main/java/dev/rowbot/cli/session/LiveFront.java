package dev.rowbot.cli.session;

import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.screen.Composer;
import dev.rowbot.cli.screen.Composer.Entered;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Conversation;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.Signals;

/** A session on a terminal that can redraw itself. The prompt is always open, and turns run on other threads. */
final class LiveFront implements Front {
    private final Terminal terminal;
    private final Lifetime lifetime;
    private final LiveView view;
    private final Composer composer;
    private final Keys keys;
    private final Follower follower;
    private final CardDesk desk;
    private final Attributes usualModes;
    private String draft = "";

    @Inject
    LiveFront(Terminal terminal, Lifetime lifetime, LiveView view, Keys keys, Follower follower, CardDesk desk) {
        this.terminal = terminal;
        this.lifetime = lifetime;
        this.view = view;
        this.composer = view.composer();
        this.keys = keys;
        this.follower = follower;
        this.desk = desk;
        this.usualModes = terminal.getAttributes();
    }

    /** Takes over the keys, the signals and the screen. Each of {@code suggestions} will be put at the prompt in turn. */
    LiveFront start(List<String> suggestions) {
        keys.bind();
        Thread session = Thread.currentThread();
        terminal.handle(Terminal.Signal.INT, signal -> session.interrupt());
        lifetime.interruption().onStop(session::interrupt);
        // Java's own handling would have JLine close the terminal before the composer has put its modes back.
        for (String signal : List.of("TERM", "HUP")) {
            Signals.register(signal, () -> {
                lifetime.interrupt();
                Runtime.getRuntime().exit(ExitStatus.INTERRUPTED);
            });
        }
        lifetime.atExit(view.start(suggestions));
        return this;
    }

    @Override
    public void show(Conversation conversation) {
        view.show(conversation);
    }

    @Override
    public Optional<String> read() {
        while (true) {
            Entered entered = nextEntry().orElse(null);
            if (entered == null) {
                terminal.setAttributes(usualModes);
                return Optional.empty();
            }
            String shortcut = entered.shortcut();
            if (shortcut != null) {
                terminal.setAttributes(usualModes);
                if (SlashCommands.isCommand(shortcut)) {
                    draft = entered.text();
                    return Optional.of(shortcut);
                }
                draft = keys.lendTerminal(shortcut, entered.text());
                continue;
            }
            draft = "";
            String line = composer.unfolded(entered.text());
            if (!desk.takesReason(line)) {
                if (SlashCommands.isCommand(line)) {
                    terminal.setAttributes(usualModes);
                    view.echo(line);
                }
                return Optional.of(line);
            }
        }
    }

    @Override
    public void work(Supplier<Turn> turn) {
        follower.work(turn);
    }

    @Override
    public void perform(String doing, Supplier<String> task) {
        follower.start(doing, task);
    }

    @Override
    public void keepUp() {
        view.keepUp();
    }

    @Override
    public void offerCards() {
        desk.offerAll();
    }

    private Optional<Entered> nextEntry() {
        // A Ctrl+C that was meant for a slash command must not end the session.
        Thread.interrupted();
        // Between two reads keys must not echo, and Ctrl+C as a signal would also reach rowbot's children.
        Screen.takeEveryKey(terminal);
        view.reopen();
        return lifetime.isInterrupted() ? Optional.empty() : composer.read(draft);
    }
}
