package dev.rowbot.ports.channel;

import java.util.Set;

/** A run of text in one style. The text is literal: an adapter escapes whatever its app would read as markup. */
public record Span(String text, Set<Style> styles) {
    /** Code and blocks take no other style. */
    public enum Style {
        BOLD,
        ITALIC,
        CODE,
        BLOCK
    }

    public Span {
        styles = Set.copyOf(styles);
    }

    public static Span of(String text, Style... styles) {
        return new Span(text, Set.of(styles));
    }

    public boolean is(Style style) {
        return styles.contains(style);
    }

    public Span withText(String text) {
        return new Span(text, styles);
    }
}
