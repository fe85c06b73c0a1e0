package dev.rowbot.domain.search;

import dev.rowbot.domain.text.Texts;
import java.util.ArrayList;
import java.util.List;

/** Cuts a page into pieces that are short enough to quote. */
public final class Passages {
    private static final int LONGEST = 1_200;
    private static final int SHORTEST = 600;
    /** Words that straddle a cut stay together in the next piece. */
    private static final int OVERLAP = 100;

    private static final List<String> BEST_BREAKS_FIRST = List.of("\n#", "\n\n", ". ", ".\n", "。", "\n", " ");

    private Passages() {}

    public static List<String> of(String page) {
        String text = page.replace("\r\n", "\n").strip();
        List<String> passages = new ArrayList<>();
        int start = 0;
        while (text.length() - start > LONGEST) {
            String passage = upToBreak(Texts.head(text.substring(start, start + LONGEST + 1), LONGEST));
            passages.add(passage);
            String shared = Texts.tail(passage, OVERLAP);
            start += passage.length() - shared.length() + shared.indexOf(' ') + 1;
        }
        passages.add(text.substring(start));
        return passages.stream()
                .map(String::strip)
                .filter(passage -> !passage.isEmpty())
                .toList();
    }

    private static String upToBreak(String window) {
        for (String mark : BEST_BREAKS_FIRST) {
            int at = window.lastIndexOf(mark);
            if (at >= SHORTEST) {
                return window.substring(0, at + 1);
            }
        }
        return window;
    }
}
