package dev.rowbot.cli.session;

import static java.util.Objects.requireNonNullElse;

import com.google.inject.Injector;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Commands;
import dev.rowbot.cli.feature.CurrentConversation;
import dev.rowbot.cli.screen.Composer;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.ports.time.Background;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jline.keymap.KeyMap;
import org.jline.reader.LineReader;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.Signals;

/**
 * A session on a terminal that can redraw itself. The prompt is always open: turns run on other threads, and a ticker
 * prints what they did above it. Whatever is on the screen is touched only under the composer's lock, or between reads.
 */
final class LiveFront implements Front, Composer.Frame {
    private static final Duration TICK = Duration.ofMillis(30);
    private static final int TICKS_BETWEEN_LOOKS = 12;
    private static final int ROWS_KEPT_FREE = 5;

    private static final String EDIT = "edit";
    private static final String SUSPEND = "suspend";
    private static final String SHIFT_TAB = "\033[Z";

    private final Injector injector;
    private final Terminal terminal;
    private final Rowbot rowbot;
    private final Screen screen;
    private final Lifetime lifetime;
    private final Attributes usualModes;
    private final Composer composer;
    private final Follower follower;
    private final CardDesk desk;
    private final StatusLine status;
    private final Deque<String> suggestions = new ArrayDeque<>();
    private final List<AttributedString> unseen = new ArrayList<>();
    private final StopSignal closed = new StopSignal();
    private volatile boolean lookSoon;

    private String draft = "";
    private long suggestedAt = -1;
    private boolean aboutToLeave;

    @Inject
    LiveFront(
            Injector injector,
            Terminal terminal,
            Rowbot rowbot,
            Screen screen,
            Follower follower,
            CardDesk desk,
            StatusLine status) {
        this.injector = injector;
        this.terminal = terminal;
        this.rowbot = rowbot;
        this.screen = screen;
        this.lifetime = injector.getInstance(Lifetime.class);
        this.usualModes = terminal.getAttributes();
        this.follower = follower;
        this.desk = desk;
        this.status = status;
        this.composer = new Composer(terminal, screen, this);
    }

    /** Sets up the keys and starts the ticker. Each of {@code messages} will be put at the prompt in turn. */
    LiveFront start(List<String> messages) {
        suggestions.addAll(messages);
        composer.completeWith(injector.getInstance(Completions.class));
        composer.setVariable(
                LineReader.HISTORY_FILE,
                injector.getInstance(Folders.class).data().resolve("history"));
        composer.setHistory(new DefaultHistory() {
            @Override
            public void add(Instant time, String line) {
                // A single letter is a card's key.
                if (line.length() > 1) {
                    super.add(time, rowbot.mask().mask(composer.unfolded(line)));
                }
            }
        });
        composer.on(this::escape, KeyMap.esc());
        composer.on(this::cancel, KeyMap.ctrl('C'));
        composer.on(() -> composer.leave(EDIT), KeyMap.ctrl('G'), KeyMap.ctrl('X') + KeyMap.ctrl('E'));
        composer.on(() -> composer.leave("/steps"), KeyMap.ctrl('O'));
        composer.on(() -> composer.leave("/terminal"), KeyMap.ctrl('T'));
        composer.on(() -> composer.leave(SUSPEND), KeyMap.ctrl('Z'));
        composer.on(this::nextLevel, SHIFT_TAB);
        Thread session = Thread.currentThread();
        terminal.handle(Terminal.Signal.INT, signal -> session.interrupt());
        lifetime.interruption().onStop(session::interrupt);
        // Java's own handling would have JLine close the terminal before the composer has put its modes back.
        List.of("TERM", "HUP")
                .forEach(signal -> Signals.register(signal, () -> {
                    lifetime.interrupt();
                    Runtime.getRuntime().exit(ExitStatus.INTERRUPTED);
                }));
        lifetime.atExit(closed::stop);
        Background.start("rowbot-screen", this::tickUntilClosed);
        return this;
    }

    @Override
    public void show(Conversation conversation) {
        print(StatusLine.heading(
                conversation, injector.getInstance(Invocation.class).home()));
        composer.print(follower.follow(conversation, width()));
        desk.moveTo(conversation.id(), follower.transcript().lastCard());
    }

    @Override
    public Optional<String> read() {
        while (true) {
            lookSoon = true;
            desk.guardAgain();
            // A Ctrl+C that was meant for a slash command must not end the session.
            boolean unused = Thread.interrupted();
            takeKeys();
            Composer.Entered entered =
                    lifetime.isInterrupted() ? null : composer.read(draft).orElse(null);
            if (entered == null) {
                terminal.setAttributes(usualModes);
                return Optional.empty();
            }
            String shortcut = entered.shortcut();
            String line = requireNonNullElse(shortcut, composer.unfolded(entered.text()));
            draft = shortcut == null ? "" : entered.text();
            if (shortcut == null && (desk.takesKey(line, true, this::print) || desk.takesReason(line))) {
                continue;
            }
            if (shortcut != null || SlashCommands.isCommand(line)) {
                terminal.setAttributes(usualModes);
            }
            if (EDIT.equals(shortcut)) {
                draft = injector.getInstance(Foreground.class).edit(composer.unfolded(draft));
                continue;
            }
            if (SUSPEND.equals(shortcut)) {
                injector.getInstance(Foreground.class).suspend();
                continue;
            }
            if (shortcut == null && SlashCommands.isCommand(line)) {
                print(lines ->
                        lines.blank().single(Ink.FAINT.on("❯ " + rowbot.mask().mask(line))));
            }
            return Optional.of(line);
        }
    }

    @Override
    public void work(Supplier<Turn> turn) {
        follower.start("Working", () -> {
            Turn unused = turn.get();
            return "";
        });
    }

    @Override
    public void perform(String doing, Supplier<String> task) {
        follower.start(doing, task);
    }

    @Override
    public void keepUp() {
        unseen.addAll(follower.advance(true, width(), desk::shown));
    }

    @Override
    public void offerCards() {
        desk.offerAll();
    }

    @Override
    public List<AttributedString> above(String typed) {
        Block live = lines -> {
            desk.foot(!typed.isEmpty()).drawOn(lines);
            follower.activity().drawOn(lines);

            lines.blank().exact(desk.isExplaining() ? Ink.WARNING.on("Why not? ") : Ink.ACCENT.on("❯ "));
        };
        List<AttributedString> lines = new ArrayList<>(follower.unsettled());
        lines.addAll(live.lines(width()));
        int room = Math.max(4, terminal.getHeight() - ROWS_KEPT_FREE);
        return lines.subList(Math.max(0, lines.size() - room), lines.size());
    }

    @Override
    public List<AttributedString> below(String typed) {
        aboutToLeave &= typed.isEmpty();
        Block line = aboutToLeave
                ? lines -> lines.single(Ink.WARNING.on("  Press Ctrl+C again to leave."))
                : status.under(typed, desk.waitingCount());
        return line.lines(width());
    }

    @Override
    public void typed(String text) {
        desk.typed(text);
    }

    /** Between two reads keys must not echo, and Ctrl+C as a signal would also reach the programs that rowbot started. */
    private void takeKeys() {
        terminal.enterRawMode();
        Attributes modes = terminal.getAttributes();
        modes.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        terminal.setAttributes(modes);
    }

    /** Hands-off is never one key away. */
    private void nextLevel() {
        Conversation conversation =
                injector.getInstance(CurrentConversation.class).get().orElseThrow();
        conversation.level(
                switch (conversation.level()) {
                    case ASK -> ApprovalLevel.AUTO;
                    case AUTO -> ApprovalLevel.BLOCK;
                    case BLOCK, HANDS_OFF -> ApprovalLevel.ASK;
                });
        lookSoon = true;
    }

    private void escape() {
        if (!desk.backOut()) {
            follower.stop();
        }
    }

    private void cancel() {
        if (desk.backOut() || follower.stop()) {
            return;
        }
        if (aboutToLeave) {
            composer.leave("/quit");
        }
        aboutToLeave = composer.draft().isEmpty();
        composer.draft("");
    }

    private void tickUntilClosed() {
        String reported = "";
        for (int tick = 0; !closed.await(TICK); tick++) {
            try {
                tick(lookSoon || follower.hasNews() || tick % TICKS_BETWEEN_LOOKS == 0);
            } catch (RuntimeException e) {
                // The store may come back, so the ticker goes on. It says what is wrong only once.
                String fault = String.valueOf(Commands.explained(e).getMessage());
                if (!fault.equals(reported) && !closed.stopped()) {
                    reported = fault;
                    composer.whileReading(() -> print(lines -> lines.blank().text(Ink.BAD.on(fault))));
                }
            }
        }
    }

    /** With {@code look}, also asks the store what other processes have done. */
    private void tick(boolean look) {
        lookSoon = false;
        composer.whileReading(() -> {
            unseen.addAll(follower.advance(look, width(), desk::shown));
            composer.print(unseen);
            unseen.clear();
            if (desk.takesKey(composer.draft(), false, this::print)) {
                composer.draft("");
                lookSoon = true;
            }
            desk.update(look, this::print);
            if (follower.transcript().lastCard().isEmpty() || follower.isIdle()) {
                desk.giveNotice(this::print);
            }
            if (!suggestions.isEmpty()
                    && follower.isIdle()
                    && composer.draft().isEmpty()
                    && follower.transcript().number() != suggestedAt) {
                composer.draft(suggestions.remove());
                suggestedAt = follower.transcript().number();
            }
        });
        if (look) {
            status.refresh();
        }
    }

    private void print(Block block) {
        composer.print(block.lines(width()));
    }

    private int width() {
        return screen.measure(terminal);
    }
}
