package dev.rowbot.cli.console;

/** The exit statuses that scripts rely on. */
public final class ExitStatus {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int USAGE = 2;
    public static final int WAITING = 3;
    public static final int BUDGET_SPENT = 4;
    public static final int REFUSED = 5;
    public static final int INTERRUPTED = 130;

    private ExitStatus() {}
}
