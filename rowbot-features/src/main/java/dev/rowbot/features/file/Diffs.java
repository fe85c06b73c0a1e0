package dev.rowbot.features.file;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import dev.rowbot.domain.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Unified diffs for cards. */
public final class Diffs {
    private static final int LONGEST = 190_000;

    /** Finding the shortest diff takes the square of this in time and memory. */
    private static final int MOST_DIFFERING_LINES = 1_000;

    private Diffs() {}

    /** Returns the diff of a file; {@code before} is null for a new one. A very long diff is cut, and says so. */
    public static String unified(String name, @Nullable String before, String after) {
        List<String> old = lines(requireNonNullElse(before, ""));
        String diff = String.join(
                "\n",
                UnifiedDiffUtils.generateUnifiedDiff(
                        before == null ? null : name, name, old, patch(old, lines(after)), 3));
        return diff.length() <= LONGEST
                ? diff
                : Texts.head(diff, LONGEST) + "\n\\ " + (diff.length() - LONGEST)
                        + " more characters of this diff are not shown";
    }

    private static Patch<String> patch(List<String> before, List<String> after) {
        try {
            return DiffUtils.diff(before, after, new Impatience());
        } catch (CancellationException tooDifferent) {
            var whole = new Patch<String>();
            whole.addDelta(new ChangeDelta<>(new Chunk<>(0, before), new Chunk<>(0, after)));
            return whole;
        }
    }

    private static List<String> lines(String text) {
        List<String> lines = new ArrayList<>(List.of(text.replace("\r\n", "\n").split("\n", -1)));
        String last = lines.remove(lines.size() - 1);
        if (!last.isEmpty()) {
            lines.add(last + "\n\\ No newline at end of file");
        }
        return lines;
    }

    private static final class Impatience implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int differing, int most) {
            if (differing > MOST_DIFFERING_LINES) {
                throw new CancellationException();
            }
        }

        @Override
        public void diffEnd() {}
    }
}
