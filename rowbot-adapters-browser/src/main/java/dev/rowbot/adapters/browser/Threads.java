package dev.rowbot.adapters.browser;

import dev.rowbot.domain.RowbotException;
import java.util.concurrent.ThreadFactory;

/** Threads that never keep rowbot from exiting. */
final class Threads {
    private Threads() {}

    static ThreadFactory named(String name) {
        return task -> {
            var thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw stopped(e);
        }
    }

    static RowbotException stopped(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new RowbotException("Stopped while the browser was working.", cause);
    }
}
