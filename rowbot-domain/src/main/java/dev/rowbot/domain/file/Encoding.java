package dev.rowbot.domain.file;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** How a file spells its text: what its byte order mark says, and otherwise UTF-8. */
public record Encoding(Charset charset, boolean marked) {
    public static final Encoding DEFAULT = new Encoding(StandardCharsets.UTF_8, false);

    /** How much of a file's start {@link #of} needs. */
    public static final int SAMPLE = 8_000;

    private static final String MARK = "\uFEFF";

    /** Returns the encoding of a file that starts with {@code bytes}, or nothing if it is not text. */
    public static Optional<Encoding> of(byte[] bytes) {
        Encoding encoding = declaredBy(bytes);
        String sample = new String(bytes, 0, Math.min(bytes.length, SAMPLE), encoding.charset);
        return sample.indexOf(0) < 0 ? Optional.of(encoding) : Optional.empty();
    }

    /** Returns a file's text without its mark. Bytes that mean nothing become replacement characters. */
    public static String text(byte[] bytes) {
        return declaredBy(bytes).decode(bytes);
    }

    public int markLength() {
        return encode("").length;
    }

    String decode(byte[] bytes) {
        return new String(bytes, markLength(), bytes.length - markLength(), charset);
    }

    byte[] encode(String text) {
        return (marked ? MARK + text : text).getBytes(charset);
    }

    private static Encoding declaredBy(byte[] bytes) {
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            byte[] mark = MARK.getBytes(charset);
            if (bytes.length >= mark.length && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
                return new Encoding(charset, true);
            }
        }
        return DEFAULT;
    }
}
