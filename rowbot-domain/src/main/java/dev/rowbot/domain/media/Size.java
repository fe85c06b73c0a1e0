package dev.rowbot.domain.media;

/** A width and a height in pixels. */
public record Size(int width, int height) {
    /** The largest size of this shape that fits in {@code box}. */
    public Size fitted(Size box) {
        double scale = Math.min((double) box.width / width, (double) box.height / height);
        return new Size((int) Math.max(1, Math.round(width * scale)), (int) Math.max(1, Math.round(height * scale)));
    }

    /** Like {@link #fitted}, but never larger than it is. */
    public Size within(Size box) {
        return width <= box.width && height <= box.height ? this : fitted(box);
    }

    /** Rounded down to even sides, which the H.264 that browsers play needs. */
    public Size even() {
        return new Size(Math.max(2, width & ~1), Math.max(2, height & ~1));
    }

    public long pixels() {
        return (long) width * height;
    }

    @Override
    public String toString() {
        return width + "×" + height;
    }
}
