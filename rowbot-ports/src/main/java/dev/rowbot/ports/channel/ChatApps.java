package dev.rowbot.ports.channel;

import java.util.List;

/** The chat apps that can be used, and the way to each. Thread-safe. */
public interface ChatApps {
    /** Whether set up or not. */
    List<ChatApp> all();

    /** Whether it has its credentials. Loads nothing of the app's client. */
    boolean isSetUp(ChatApp app);

    /** The client of an app that is set up: the same one until that set-up changes. Making one sends nothing. */
    Channel open(ChatApp app);
}
