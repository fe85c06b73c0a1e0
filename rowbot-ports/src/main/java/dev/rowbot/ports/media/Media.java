package dev.rowbot.ports.media;

/**
 * Everything that works on video and pictures. Thread-safe, as are its parts; creating it starts nothing. A fault is a
 * {@code RowbotException}. Only {@link #imaging} works before the program is {@linkplain Installer#installed installed}.
 */
public interface Media {
    Installer installer();

    Videos videos();

    Capture capture();

    Imaging imaging();
}
