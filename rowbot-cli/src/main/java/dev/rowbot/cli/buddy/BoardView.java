package dev.rowbot.cli.buddy;

import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.CardView;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.cli.view.StepView;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.engine.job.Job;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;

/** The lines that stand for a board. */
final class BoardView {
    private BoardView() {}

    /** The whole board, for output that is not redrawn. */
    static Block listing(Board board) {
        return lines -> {
            lines.text(heading(board));
            activity(board).forEach(lines::single);
            board.approvals()
                    .forEach(card ->
                            lines.single(Ink.join(Ink.WARNING.on("! " + card.id() + " "), row(card, board.now()))));
            if (!board.approvals().isEmpty()) {
                lines.text(Ink.FAINT.on("To answer: rowbot approvals approve ID (or deny)"));
            }
        };
    }

    /** Every state that must stay in sight however small the pane is. */
    static AttributedString heading(Board board) {
        List<AttributedString> words = new ArrayList<>(List.of(Ink.STRONG.on("Buddy")));
        if (!board.approvals().isEmpty()) {
            words.add(CardView.count(board.approvals().size()));
        }
        if (!board.working().isEmpty()) {
            words.add(Ink.ACCENT.on(board.working().size() + " working"));
        }
        if (board.isHandsOff()) {
            words.add(Ink.WARNING.on("Hands-off"));
        }
        board.jobs().stream()
                .filter(Board::isRecording)
                .map(Job::title)
                .distinct()
                .map(Ink.BAD::on)
                .forEach(words::add);
        if (words.size() == 1) {
            words.add(Ink.FAINT.on(board.jobs().isEmpty() ? "All quiet" : "Nothing needs you"));
        }
        return AttributedString.join(Ink.FAINT.on(" · "), words);
    }

    static List<AttributedString> activity(Board board) {
        List<AttributedString> rows = new ArrayList<>();
        for (Board.Work work : board.working()) {
            rows.add(Ink.join(
                    Ink.ACCENT.on("● "),
                    Ink.WARNING.on(work.level() == ApprovalLevel.HANDS_OFF ? "Hands-off · " : ""),
                    Ink.PLAIN.on(work.title()),
                    Ink.FAINT.on(" · " + work.conversation())));
            work.step().ifPresent(step -> rows.add(Ink.join(Ink.PLAIN.on("  "), StepView.line(step))));
        }
        for (Job job : board.jobs()) {
            rows.add(Ink.join(
                    Board.isRecording(job) ? Ink.BAD.on("● ") : Ink.FAINT.on("○ "),
                    Ink.PLAIN.on(job.title()),
                    Ink.FAINT.on(" · " + job.status(board.now()) + " · " + job.id())));
        }
        return rows;
    }

    static AttributedString row(Approval card, Instant now) {
        return Ink.join(
                Ink.FAINT.on(Durations.between(card.waitingSince(), now) + " "),
                Ink.ACCENT.on(card.app() == null ? "" : card.app() + " › "),
                Ink.PLAIN.on(card.action().summary().replace('\n', ' ')),
                Ink.FAINT.on(" · " + card.conversation()));
    }
}
