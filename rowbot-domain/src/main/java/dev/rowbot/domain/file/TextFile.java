package dev.rowbot.domain.file;

import dev.rowbot.domain.RowbotException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** A file's text, changed so that its encoding, its line ends and every untouched byte stay as they were. Immutable. */
public final class TextFile {
    public static final TextFile EMPTY = new TextFile("", Encoding.DEFAULT);

    /** Gives each byte a character of its own, and so carries text of an unknown encoding through unchanged. */
    private static final Encoding UNKNOWN = new Encoding(StandardCharsets.ISO_8859_1, false);

    private final String text;
    private final Encoding encoding;

    private TextFile(String text, Encoding encoding) {
        this.text = text;
        this.encoding = encoding;
    }

    /** Returns the file that holds {@code bytes}, or nothing if they are not text. */
    public static Optional<TextFile> of(byte[] bytes) {
        return Encoding.of(bytes).flatMap(encoding -> {
            var file = new TextFile(encoding.decode(bytes), encoding);
            // Only bytes that mean nothing in the encoding, and so became this character, can fail to come back.
            if (file.text.indexOf('\uFFFD') < 0 || Arrays.equals(file.bytes(), bytes)) {
                return Optional.of(file);
            }
            return encoding.charset().equals(StandardCharsets.UTF_8)
                    ? Optional.of(new TextFile(UNKNOWN.decode(bytes), UNKNOWN))
                    : Optional.empty();
        });
    }

    public String text() {
        return text;
    }

    public byte[] bytes() {
        return encoding.encode(text);
    }

    /** Returns this file with {@code content} in place of all its text. */
    public TextFile holding(String content) {
        boolean markedTwice = encoding.marked() && content.startsWith("\uFEFF");
        return new TextFile(inOwnStyle(markedTwice ? content.substring(1) : content, withLineFeeds(text)), encoding);
    }

    /**
     * Returns this file with {@code old} replaced, whichever line ends either has. It must occur once, unless {@code all}.
     *
     * @param longest the most characters that the result may have
     */
    public TextFile replacing(String old, String replacement, boolean all, int longest) {
        String plain = withLineFeeds(text);
        String wanted = withLineFeeds(old);
        String inserted = inOwnStyle(replacement, plain);
        int found = plain.indexOf(wanted);
        if (found < 0) {
            throw new RowbotException(
                    "old_text is not in the file. Read it again and copy the text exactly, spaces included."
                            + (encoding.equals(UNKNOWN)
                                    ? " The file is not UTF-8, so only its ASCII parts can be matched."
                                    : ""));
        }
        int again = plain.indexOf(wanted, found + 1);
        if (!all && again >= 0) {
            throw new RowbotException("old_text occurs more than once, first on lines " + lineAt(plain, found) + " and "
                    + lineAt(plain, again) + ". Add the text around it to make it unique, or set replace_all.");
        }
        var changed = new StringBuilder(text.length() + inserted.length());
        int copied = 0;
        int plainCopied = 0;
        for (; found >= 0; found = all ? plain.indexOf(wanted, plainCopied) : -1) {
            int start = advance(copied, found - plainCopied, plain);
            changed.append(text, copied, start).append(inserted);
            copied = advance(start, wanted.length(), plain);
            plainCopied = found + wanted.length();
            if (changed.length() > longest) {
                throw new RowbotException("The file would grow past " + longest + " characters. Replace less at once.");
            }
        }
        return new TextFile(changed.append(text, copied, text.length()).toString(), encoding);
    }

    /** Returns the index that lies {@code count} characters after {@code from}, where CRLF counts as one. */
    private int advance(int from, int count, String plain) {
        if (plain.length() == text.length()) {
            return from + count;
        }
        int at = from;
        for (int left = count; left > 0; left--) {
            at += text.startsWith("\r\n", at) ? 2 : 1;
        }
        return at;
    }

    private String inOwnStyle(String content, String plain) {
        if (encoding.equals(UNKNOWN) && content.chars().anyMatch(letter -> letter > 127)) {
            throw new RowbotException(
                    "The file is not UTF-8 and its encoding is not known, so only ASCII can be written into it. "
                            + "Edit around the other characters, or convert the file first, with iconv for instance.");
        }
        if (text.indexOf('\n') < 0) {
            return content;
        }
        int crlf = text.length() - plain.length();
        boolean mostlyCrlf = crlf > 0 && crlf * 2 >= lineAt(text, text.length());
        return mostlyCrlf ? withLineFeeds(content).replace("\n", "\r\n") : withLineFeeds(content);
    }

    private static String withLineFeeds(String text) {
        return text.replace("\r\n", "\n");
    }

    /** The number, from 1, of the line that holds the character at {@code index}. */
    public static int lineAt(String text, int index) {
        int line = 1;
        for (int end = text.indexOf('\n'); end >= 0 && end < index; end = text.indexOf('\n', end + 1)) {
            line++;
        }
        return line;
    }
}
