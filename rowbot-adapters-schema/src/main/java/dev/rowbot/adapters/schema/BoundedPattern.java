package dev.rowbot.adapters.schema;

import com.networknt.schema.regex.RegularExpression;
import java.util.regex.Pattern;

/** A schema's pattern that gives up instead of backtracking for hours. Schemas come from strangers. */
final class BoundedPattern implements RegularExpression {
    private static final long STEPS = 1_000_000;
    private static final long STEPS_PER_CHARACTER = 100;

    private final Pattern pattern;

    BoundedPattern(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    @Override
    public boolean matches(String value) {
        return pattern.matcher(new Counted(value)).find();
    }

    private final class Counted implements CharSequence {
        private final String text;
        private long steps;

        Counted(String text) {
            this.text = text;
            this.steps = STEPS + STEPS_PER_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--steps < 0) {
                throw new IllegalArgumentException("the pattern " + pattern + " takes too long");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
