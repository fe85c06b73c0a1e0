package dev.rowbot.cli.view;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jline.utils.AttributedString;

/** A reply that may still be arriving. Lines that can no longer change are handed out once, for the scrollback. */
public final class ReplyView {
    private static final int SHORT = 8_000;

    private final StringBuilder text = new StringBuilder();
    /** The whole lines of text that the latest handing out went by. */
    private String basis = "";

    private int handedOut;
    private int laidOut;
    private int width;
    private List<AttributedString> unsettled = List.of();

    /** A whole reply. */
    static Block of(String text) {
        return lines -> draw(text, lines);
    }

    public void append(String piece) {
        text.append(piece);
    }

    /** Returns the lines that have settled since the last call. */
    public List<AttributedString> settled(int columns) {
        // The whole text is laid out each time, so a very long one waits for more: that keeps the total work linear.
        if (columns == width && text.length() - laidOut <= Math.max(0, text.length() - SHORT) / 50) {
            return List.of();
        }
        laidOut = text.length();
        List<AttributedString> rest = restOf(text.toString(), columns);
        basis = text.substring(0, text.lastIndexOf("\n") + 1);
        int fresh = Math.max(0, Math.min(settledLines() - handedOut, rest.size()));
        handedOut += fresh;
        unsettled = rest.subList(fresh, rest.size());
        return rest.subList(0, fresh);
    }

    /** The lines after those, as they stand for now. */
    public List<AttributedString> unsettled() {
        return unsettled;
    }

    /** Returns all that is left to show if the reply is {@code whole}. */
    public List<AttributedString> restOf(String whole, int columns) {
        if (columns != width) {
            width = columns;
            handedOut = settledLines();
        }
        List<AttributedString> lines = of(whole).lines(width);
        return lines.subList(Math.min(handedOut, lines.size()), lines.size());
    }

    private int settledLines() {
        return draw(basis, new Lines(width));
    }

    private static int draw(String text, Lines lines) {
        var settled = new AtomicInteger();
        if (!text.isBlank()) {
            lines.blank().hanging(Ink.ACCENT.on("● "), inner -> settled.set(Markdown.draw(text, inner)));
        }
        return settled.get();
    }
}
