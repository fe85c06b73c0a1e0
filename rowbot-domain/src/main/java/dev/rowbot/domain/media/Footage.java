package dev.rowbot.domain.media;

/** What a video file holds. Its size is the one that a player shows: turned upright, with square pixels. */
public record Footage(double seconds, Size size, double framesPerSecond, boolean sound) {
    /** A phrase such as {@code 12.5 s, 1280×720, with sound}. */
    public String describe() {
        return Numbers.plain(seconds) + " s, " + size + (sound ? ", with sound" : ", no sound");
    }
}
