package dev.rowbot.cli.view;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jline.utils.AttributedString;

/** A reply that may still be arriving. Lines that can no longer change are handed out once, for the scrollback. */
public final class ReplyView {
    private static final int SHORT = 8_000;

    private final StringBuilder text = new StringBuilder();
    private final int width;
    private int handedOut;
    private int laidOut;
    private List<AttributedString> lines = List.of();

    /** The width stays the same to the end, since lines that were handed out cannot be laid out again. */
    public ReplyView(int width) {
        this.width = width;
    }

    /** A whole reply. */
    public static Block of(String text) {
        return lines -> draw(text, lines);
    }

    public void append(String piece) {
        text.append(piece);
    }

    /** Returns the lines that have settled since the last call. */
    public List<AttributedString> settled() {
        // The whole text is laid out each time, so a very long one waits for more: that keeps the total work linear.
        if (text.length() - laidOut <= Math.max(0, text.length() - SHORT) / 50) {
            return List.of();
        }
        laidOut = text.length();
        lines = of(text.toString()).lines(width);
        return handOut(draw(text.substring(0, text.lastIndexOf("\n") + 1), new Lines(width)));
    }

    /** The lines after those, as they stand for now. */
    public List<AttributedString> unsettled() {
        return lines.subList(Math.min(handedOut, lines.size()), lines.size());
    }

    /** Returns all that is left to show, now that the reply is known to be {@code whole}. */
    public List<AttributedString> restOf(String whole) {
        lines = of(whole).lines(width);
        return handOut(lines.size());
    }

    private List<AttributedString> handOut(int upTo) {
        int from = Math.min(handedOut, lines.size());
        handedOut = Math.max(handedOut, upTo);
        return lines.subList(from, Math.min(handedOut, lines.size()));
    }

    private static int draw(String text, Lines lines) {
        var settled = new AtomicInteger();
        if (!text.isBlank()) {
            lines.blank().hanging(Ink.ACCENT.on("● "), inner -> settled.set(Markdown.draw(text, inner)));
        }
        return settled.get();
    }
}
