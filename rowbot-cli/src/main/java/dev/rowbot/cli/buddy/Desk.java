package dev.rowbot.cli.buddy;

import dev.rowbot.cli.turn.Answering;
import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.CardKey;
import dev.rowbot.cli.view.CardView;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.cli.view.Transcript;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.Rowbot;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** What the pane shows and what its keys do, apart from any terminal. */
final class Desk {
    private static final String ESCAPE = "\033";
    private static final String UP = ESCAPE + "[A";
    private static final String DOWN = ESCAPE + "[B";
    private static final String KEYPAD_UP = ESCAPE + "OA";
    private static final String KEYPAD_DOWN = ESCAPE + "OB";
    private static final int DELETE = 0x7f;

    private final Rowbot rowbot;
    private final Answering answering;
    private final Selection selection = new Selection();
    private Board board;
    private boolean detailed;
    private int scrolled;
    private int pageRows;
    private int rowsBelow;
    private boolean readToEnd;
    private @Nullable String reason;

    @Inject
    Desk(Rowbot rowbot, Answering answering) {
        this.rowbot = rowbot;
        this.answering = answering;
        this.board = new Board(rowbot.time().now(), List.of(), List.of(), List.of());
    }

    /** Reads the store again. */
    Board look() {
        board = Board.of(rowbot);
        // While a reason is being typed the card stays, even if it is answered elsewhere: the letters are not answers.
        if (reason == null && selection.update(board.approvals(), rowbot.approvals()::answerTo, now())) {
            rewind(false);
        }
        return board;
    }

    /** Takes what arrived from the keyboard at once, so a paste is never a key. Returns false if the user leaves. */
    boolean press(String key) {
        if (reason != null) {
            explain(reason, key);
            return true;
        }
        switch (key) {
            case "q" -> {
                return false;
            }
            case UP, KEYPAD_UP, "k" -> move(-1);
            case DOWN, KEYPAD_DOWN, "j", "\t" -> move(1);
            case " " -> scrolled = rowsBelow > 0 ? scrolled + pageRows : 0;
            default ->
                selection
                        .card()
                        .filter(card -> selection.isArmed(now()))
                        .flatMap(card -> CardKey.of(key, card))
                        .ifPresentOrElse(this::choose, selection::disturb);
        }
        return true;
    }

    /** Lays the pane out. It is taken to be on the screen from now on. */
    List<AttributedString> draw(int width, int height) {
        List<AttributedString> rows =
                new ArrayList<>(Block.of(BoardView.heading(board)).lines(width));
        Optional<Approval> card = selection.card();
        int share = card.isEmpty() ? height - rows.size() - 1 : height / 5;
        rows.addAll(window(BoardView.activity(board), 0, share, width));
        if (board.approvals().size() > 1) {
            rows.addAll(window(approvalRows(), selection.indexIn(board.approvals()), share, width));
        }
        card.ifPresent(open -> rows.addAll(card(open, width, height - rows.size() - 1)));
        if (card.isEmpty() && board.working().isEmpty() && board.jobs().isEmpty()) {
            rows.addAll(Transcript.note("Work and approvals of every rowbot show here.")
                    .lines(width));
        }
        selection.drawn(now());
        while (rows.size() < height - 1) {
            rows.add(AttributedString.EMPTY);
        }
        String keys = (card.isPresent() && (rowsBelow > 0 || scrolled > 0) ? "Space pages · " : "")
                + (board.approvals().size() > 1 ? "↑ ↓ choose · " : "") + "q leaves";
        rows.addAll(window(List.of(Ink.FAINT.on(keys)), 0, 1, width));
        return rows.subList(0, height);
    }

    private List<AttributedString> card(Approval card, int width, int room) {
        List<AttributedString> whole = (detailed ? CardView.details(card) : CardView.brief(card)).lines(width);
        List<AttributedString> body = whole.subList(1, whole.size());
        pageRows = Math.max(
                1,
                room
                        - CardView.waiting(card, now(), CardKey.legend(card))
                                .lines(width)
                                .size());
        scrolled = Math.max(0, Math.min(scrolled, body.size() - pageRows));
        rowsBelow = Math.max(0, body.size() - scrolled - pageRows);
        readToEnd |= rowsBelow == 0;
        List<AttributedString> rows = new ArrayList<>(body.subList(scrolled, body.size() - rowsBelow));
        rows.addAll(foot(card).lines(width));
        return rows;
    }

    private Block foot(Approval card) {
        if (selection.isClosed()) {
            return selection.answer().map(CardView::outcome).orElse(CardView.outcome(false, "Withdrawn", null, null));
        }
        String typed = reason;
        Block keys;
        if (typed != null) {
            keys = lines ->
                    lines.single(Ink.join(Ink.WARNING.on("Why not? "), Ink.PLAIN.on(Texts.tail(typed, 25) + "▏")));
        } else if (!selection.isArmed(now())) {
            keys = lines -> {};
        } else if (!readToEnd) {
            keys = Block.of(Ink.join(
                    Ink.WARNING.on("[Space] "),
                    Ink.PLAIN.on("Read on (" + rowsBelow + " more)  "),
                    Ink.WARNING.on("[n] "),
                    Ink.PLAIN.on("Deny")));
        } else {
            keys = CardKey.legend(card);
        }
        return CardView.waiting(card, now(), keys);
    }

    private List<AttributedString> approvalRows() {
        int chosen = selection.indexIn(board.approvals());
        return IntStream.range(0, board.approvals().size())
                .mapToObj(at -> Ink.join(
                        Ink.WARNING.on(at == chosen ? "❯ " : "  "),
                        BoardView.row(board.approvals().get(at), board.now())))
                .toList();
    }

    /** At most {@code room} of the rows, among them the one at {@code wanted}. */
    private static List<AttributedString> window(List<AttributedString> rows, int wanted, int room, int width) {
        Block shown = lines -> rows.stream()
                .skip(Math.max(0, wanted + 1 - room))
                .limit(Math.max(0, room))
                .forEach(lines::single);
        return shown.lines(width);
    }

    private void move(int by) {
        selection.move(board.approvals(), by);
        rewind(false);
    }

    private void rewind(boolean inDetail) {
        detailed = inDetail;
        scrolled = 0;
        readToEnd = false;
    }

    private void choose(CardKey choice) {
        switch (choice) {
            case DETAILS -> rewind(!detailed);
            case DENY_WITH_REASON -> reason = "";
            case DENY -> answer(choice, null);
            case APPROVE, APPROVE_REST, USE_AUTO -> {
                if (readToEnd) {
                    answer(choice, null);
                }
            }
        }
    }

    private void explain(String soFar, String keys) {
        reason = null;
        if (keys.startsWith(ESCAPE)) {
            reason = keys.equals(ESCAPE) ? null : soFar;
            return;
        }
        var text = new StringBuilder(soFar);
        for (int key : keys.codePoints().toArray()) {
            if (key == '\r' || key == '\n') {
                answer(CardKey.DENY_WITH_REASON, text.toString());
                return;
            } else if (!Character.isISOControl(key)) {
                text.appendCodePoint(key);
            } else if ((key == DELETE || key == '\b') && !text.isEmpty()) {
                text.setLength(text.offsetByCodePoints(text.length(), -1));
            }
        }
        reason = text.toString();
    }

    private void answer(CardKey choice, @Nullable String why) {
        selection.close(
                answering
                        .answer(selection.card().orElseThrow().id(), choice, why)
                        .answer(),
                now());
    }

    private Instant now() {
        return rowbot.time().now();
    }
}
