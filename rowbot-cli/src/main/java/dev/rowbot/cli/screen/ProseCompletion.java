package dev.rowbot.cli.screen;

import java.util.List;
import java.util.Map;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.CompletionMatcherImpl;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.LineReaderImpl;

/** Makes JLine's Tab, which is meant for a shell's syntax, suit a message. */
public final class ProseCompletion {
    private ProseCompletion() {}

    /** Tab offers exactly what {@code completer} finds, whether or not it starts with what was typed. */
    public static void install(LineReaderImpl reader, Completer completer) {
        reader.setCompleter(completer);
        reader.setParser(new Words());
        reader.setCompletionMatcher(new Everything());
        reader.setVariable(LineReader.COMPLETION_STYLE_STARTING, "default");
        reader.setVariable(LineReader.COMPLETION_STYLE_DESCRIPTION, "default");
    }

    /** Quotes and backslashes mean nothing, and none are added. */
    private static final class Words extends DefaultParser {
        Words() {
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

    private static final class Everything extends CompletionMatcherImpl {
        @Override
        protected void defaultMatchers(
                Map<LineReader.Option, Boolean> options,
                boolean prefix,
                CompletingParsedLine line,
                boolean caseInsensitive,
                int errors,
                String originalGroupName) {
            exact = candidate -> false;
            matchers = List.of(all -> all);
        }
    }
}
