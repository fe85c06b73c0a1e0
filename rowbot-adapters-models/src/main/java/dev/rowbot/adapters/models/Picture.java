package dev.rowbot.adapters.models;

import dev.rowbot.domain.model.Image;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.Iterator;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The model's copy of an image, of a type and size that every provider takes. The file stays as it is. */
record Picture(String mediaType, String base64) {
    private static final int MAX_SIDE = 2_000;
    /** Larger files are sent as JPEG, so that twenty of them fit one request. */
    private static final int MAX_BYTES = 1024 * 1024;
    /** For WebP, which the JDK cannot decode or shrink without a plugin. */
    private static final int MAX_WEBP_BYTES = 3 * 1024 * 1024;

    private static final long MAX_PIXELS = 250_000_000;

    /** @throws IOException with the reason, in words for the model */
    static Picture of(Image image) throws IOException {
        var file = new File(image.path());
        if (!file.isFile()) {
            throw new IOException("its file is gone");
        }
        try (var in = new FileImageInputStream(file)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (readers.hasNext()) {
                ImageReader reader = readers.next();
                try {
                    reader.setInput(in);
                    return read(file, reader);
                } finally {
                    reader.dispose();
                }
            }
        } catch (IOException | RuntimeException e) {
            // The JDK's decoders throw unchecked exceptions at damaged files.
            throw new IOException("it is damaged, unreadable or too large", e);
        }
        if (!image.mediaType().equals("image/webp") || file.length() > MAX_WEBP_BYTES) {
            throw new IOException("it is not a PNG, JPEG or GIF, or a WebP of at most 3 MB");
        }
        return of("webp", Files.readAllBytes(file.toPath()));
    }

    String dataUrl() {
        return "data:" + mediaType + ";base64," + base64;
    }

    private static Picture of(String format, byte[] bytes) {
        return new Picture("image/" + format, Base64.getEncoder().encodeToString(bytes));
    }

    private static Picture read(File file, ImageReader reader) throws IOException {
        String format = reader.getFormatName().toLowerCase(Locale.ROOT);
        int side = Math.max(reader.getWidth(0), reader.getHeight(0));
        if (side <= MAX_SIDE && file.length() <= MAX_BYTES && format.matches("png|jpeg|gif|webp")) {
            return of(format, Files.readAllBytes(file.toPath()));
        }
        if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
            throw new IOException("too many pixels");
        }
        // Skipping pixels while decoding bounds the memory, whatever size the file claims.
        ImageReadParam sampling = reader.getDefaultReadParam();
        int stride = Math.max(1, side / MAX_SIDE);
        sampling.setSourceSubsampling(stride, stride, 0, 0);
        return of("jpeg", scaledJpeg(reader.read(0, sampling)));
    }

    private static byte[] scaledJpeg(BufferedImage source) throws IOException {
        double scale = Math.min(1, (double) MAX_SIDE / Math.max(source.getWidth(), source.getHeight()));
        int width = (int) Math.max(1, Math.round(source.getWidth() * scale));
        int height = (int) Math.max(1, Math.round(source.getHeight() * scale));
        var scaled = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D canvas = scaled.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        canvas.drawImage(source, 0, 0, width, height, Color.WHITE, null);
        canvas.dispose();
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(scaled, "jpeg", out);
        }
        return bytes.toByteArray();
    }
}
