package dev.rowbot.cli.view;

import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.text.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/** Draws the generic pieces of cards and steps. */
final class Parts {
    static final int WHOLE = Integer.MAX_VALUE;

    private Parts() {}

    /** Draws a part, with at most {@code most} lines of a diff or of content. A command is never cut. */
    static Lines draw(Part part, int most, Lines lines) {
        String text = part.text();
        return switch (part.kind()) {
            case TEXT -> lines.text(Ink.PLAIN.on(text));
            case CODE -> excerpt(exactly(text, Ink.ACCENT::on), WHOLE, lines);
            case DIFF ->
                excerpt(
                        most == WHOLE || !text.contains("\n@@ ")
                                ? exactly(text, DiffView::coloured)
                                : new DiffView(text).rows(),
                        most,
                        lines);
            case CONTENT -> excerpt(exactly(text, Ink.PLAIN::on), most, lines);
            case MODEL_NOTE -> lines.hanging(Ink.FAINT.on("The model says: "), note -> note.text(Ink.FAINT.on(text)));
            case HINT, RECEIPT -> lines.text(Ink.FAINT.on(text));
            case WARNING -> lines.hanging(Ink.WARNING.on("! "), warning -> warning.text(Ink.WARNING.on(text)));
            case JOB -> lines.text(Ink.FAINT.on("In the background as " + text + "; see /ps"));
        };
    }

    /** Draws a tool's output, with at most {@code most} of its lines. */
    static void output(String text, int most, Lines lines) {
        List<Block> rows = text.lines()
                .<Block>map(line -> inner -> inner.text(Ink.PLAIN.on(line)))
                .toList();
        lines.beside(Ink.FAINT.on("┆ "), inner -> first(rows, most, inner));
    }

    private static List<Block> exactly(String text, Function<String, AttributedString> ink) {
        return Stream.of(text.split("\r?\n"))
                .<Block>map(line -> lines -> lines.exact(ink.apply(line)))
                .toList();
    }

    private static Lines excerpt(List<Block> rows, int most, Lines lines) {
        return lines.beside(Ink.PLAIN.on("  "), inner -> first(rows, most, inner));
    }

    private static void first(List<Block> rows, int most, Lines lines) {
        rows.stream().limit(most).forEach(row -> row.drawOn(lines));
        int left = rows.size() - most;
        if (left > 0) {
            lines.text(Ink.WARNING.on("… " + Texts.count(left, "more line")));
        }
    }
}
