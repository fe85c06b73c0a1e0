package dev.rowbot.ports.time;

import java.util.concurrent.ThreadFactory;

/** Threads that never keep a program alive. */
public final class Background {
    private Background() {}

    public static Thread start(String name, Runnable work) {
        Thread thread = threads(name).newThread(work);
        thread.start();
        return thread;
    }

    public static ThreadFactory threads(String name) {
        return work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
