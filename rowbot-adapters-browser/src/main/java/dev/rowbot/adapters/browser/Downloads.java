package dev.rowbot.adapters.browser;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.playwright.Download;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.browser.PageView;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The files that a session's pages have begun to download. */
final class Downloads {
    private static final int MOST_BYTES = 25 << 20;
    private static final int MOST_AT_ONCE = 10;
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private final Chromium chromium;
    private final Consumer<String> notices;
    private final Queue<Download> begun = new ConcurrentLinkedQueue<>();

    Downloads(Chromium chromium, Consumer<String> notices) {
        this.chromium = chromium;
        this.notices = notices;
    }

    void add(Download download) {
        if (begun.size() < MOST_AT_ONCE) {
            begun.add(download);
        } else {
            download.cancel();
        }
    }

    /** Waits for them, off the browser's thread since Playwright would hold that for as long as they take. */
    List<PageView.Download> collect() {
        if (begun.isEmpty()) {
            return List.of();
        }
        long deadline = System.nanoTime() + LIMIT.toNanos();
        do {
            Waiting.pause(100);
        } while (unfinished().isPresent() && !isOversized() && System.nanoTime() - deadline < 0);
        return chromium.call(() -> Stream.generate(begun::poll)
                .takeWhile(Objects::nonNull)
                .flatMap(download -> take(download).stream())
                .toList());
    }

    /** Called now and then on the browser's thread, so that a page left alone cannot fill the disk. */
    void enforceLimit() {
        if (!begun.isEmpty() && isOversized()) {
            begun.forEach(Download::cancel);
        }
    }

    private Optional<PageView.Download> take(Download download) {
        // Cancelling leaves a finished download alone.
        download.cancel();
        try {
            if (download.failure() == null && Files.size(download.path()) <= MOST_BYTES) {
                return Optional.of(
                        new PageView.Download(download.suggestedFilename(), Files.readAllBytes(download.path())));
            }
            notices.accept(
                    "The download of " + download.suggestedFilename() + " failed, or went over 25 MB or a minute.");
            return Optional.empty();
        } catch (IOException e) {
            throw new RowbotException("Cannot read a download: " + e.getMessage(), e);
        } finally {
            if (download.failure() == null) {
                download.delete();
            }
        }
    }

    private boolean isOversized() {
        return unfinished().orElse(0) > MOST_BYTES;
    }

    private OptionalLong unfinished() {
        File[] files = chromium.downloads().toFile().listFiles((folder, name) -> name.endsWith(".crdownload"));
        return Stream.of(requireNonNullElse(files, new File[0]))
                .mapToLong(File::length)
                .max();
    }
}
