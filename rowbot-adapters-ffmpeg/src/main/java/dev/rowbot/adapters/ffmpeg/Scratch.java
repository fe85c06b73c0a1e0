package dev.rowbot.adapters.ffmpeg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder for unfinished files, beside where they will go so that moving one is atomic. Closing it removes it. */
record Scratch(Path folder) implements AutoCloseable {
    static Scratch in(Path parent) throws IOException {
        return new Scratch(Files.createTempDirectory(Files.createDirectories(parent), ".unfinished-"));
    }

    static Scratch beside(Path file) throws IOException {
        return in(requireNonNull(file.getParent()));
    }

    Path resolve(String name) {
        return folder.resolve(name);
    }

    @Override
    public void close() {
        for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            file.delete();
        }
        folder.toFile().delete();
    }
}
