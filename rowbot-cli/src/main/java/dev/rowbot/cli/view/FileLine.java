package dev.rowbot.cli.view;

import org.jline.utils.AttributedString;

/** A line that names a file. A terminal makes it a link, and may show the picture that it is. */
public final class FileLine extends AttributedString {
    private final String file;

    FileLine(AttributedString line, String file) {
        super(line);
        this.file = file;
    }

    public String file() {
        return file;
    }
}
