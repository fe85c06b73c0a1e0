package dev.rowbot.cli.view;

import dev.rowbot.domain.action.Part;
import java.util.List;
import java.util.function.Function;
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
            case CODE -> excerpt(text, WHOLE, Ink.ACCENT::on, lines);
            case DIFF -> excerpt(text, most, Parts::diffLine, lines);
            case CONTENT -> excerpt(text, most, Ink.PLAIN::on, lines);
            case MODEL_NOTE -> lines.hanging(Ink.FAINT.on("The model says: "), note -> note.text(Ink.FAINT.on(text)));
            case HINT, RECEIPT -> lines.text(Ink.FAINT.on(text));
            case WARNING -> lines.hanging(Ink.WARNING.on("! "), warning -> warning.text(Ink.WARNING.on(text)));
            case JOB -> lines.text(Ink.FAINT.on("In the background as " + text + "; see /ps"));
        };
    }

    static Lines excerpt(String text, int most, Function<String, AttributedString> ink, Lines lines) {
        List<String> all = List.of(text.split("\r?\n"));
        lines.beside(
                Ink.PLAIN.on("  "), inner -> all.stream().limit(most).map(ink).forEach(inner::exact));
        return all.size() > most ? lines.text(Ink.WARNING.on("  … " + (all.size() - most) + " more lines")) : lines;
    }

    static AttributedString diffLine(String line) {
        Ink ink = line.startsWith("+")
                ? Ink.GOOD
                : line.startsWith("-") ? Ink.BAD : line.startsWith("@@") ? Ink.FAINT : Ink.PLAIN;
        return ink.on(line);
    }
}
