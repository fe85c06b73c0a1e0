package dev.rowbot.cli.session;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;

/** Calls back a user who may have gone to another window, once the work has ended or needs them. */
final class Bell {
    static final Duration AWAY = Duration.ofSeconds(30);

    private final PrintWriter terminal;
    private Instant lastTyped = Instant.EPOCH;
    private boolean wasWorking;

    Bell(PrintWriter terminal) {
        this.terminal = terminal;
    }

    void typed(Instant now) {
        lastTyped = now;
    }

    void follow(boolean working, Instant now) {
        if (wasWorking && !working && now.isAfter(lastTyped.plus(AWAY))) {
            terminal.write('\007');
            terminal.flush();
        }
        wasWorking = working;
    }
}
