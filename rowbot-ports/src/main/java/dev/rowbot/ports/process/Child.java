package dev.rowbot.ports.process;

import java.io.InputStream;
import java.io.OutputStream;

/** A program that was started. */
public interface Child {
    ProcessId id();

    /** Whether the confinement that was asked for is in force. */
    boolean confined();

    /** Its standard input. */
    OutputStream input();

    InputStream output();

    InputStream errors();

    /** Waits for it to exit, and returns its exit code. */
    int waitFor() throws InterruptedException;

    /** Ends it and all it started, and returns when they are gone. Harmless once it has exited. */
    void end();
}
