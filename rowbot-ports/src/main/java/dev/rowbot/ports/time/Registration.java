package dev.rowbot.ports.time;

/** Something that was set up to happen. Closing it calls it off, and is harmless afterwards. */
@FunctionalInterface
public interface Registration extends AutoCloseable {
    @Override
    void close();
}
