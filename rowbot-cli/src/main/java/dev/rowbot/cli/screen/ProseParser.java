package dev.rowbot.cli.screen;

import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Splits a message into words for completion. It is prose: quotes and backslashes mean nothing, and none are added. */
final class ProseParser extends DefaultParser {
    ProseParser() {
        setQuoteChars(new char[0]);
        setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        ParsedLine parsed = super.parse(line, cursor, context);
        return new ArgumentList(
                line,
                parsed.words(),
                parsed.wordIndex(),
                parsed.wordCursor(),
                cursor,
                null,
                parsed.wordCursor(),
                parsed.word().length()) {
            @Override
            public CharSequence escape(CharSequence candidate, boolean complete) {
                return candidate;
            }
        };
    }
}
