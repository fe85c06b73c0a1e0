package dev.rowbot.adapters.ffmpeg;

import dev.rowbot.domain.RowbotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Remembers what a run of ffmpeg found out about a file until that changes, since each run takes a tenth of a second. Thread-safe. */
final class Findings {
    private static final int MOST = 1_000;

    private record Question(Path file, long size, FileTime modified, Class<?> kind) {}

    private final Map<Question, Object> answers = new ConcurrentHashMap<>();

    <T> T about(Path file, Class<T> kind, Supplier<T> findOut) {
        Question question;
        try {
            question = new Question(file, Files.size(file), Files.getLastModifiedTime(file), kind);
        } catch (IOException e) {
            throw new RowbotException("Cannot read " + file + ". Check that it is still there.", e);
        }
        Object answer = answers.get(question);
        if (answer == null) {
            answer = findOut.get();
            if (answers.size() >= MOST) {
                answers.clear();
            }
            answers.put(question, answer);
        }
        return kind.cast(answer);
    }
}
