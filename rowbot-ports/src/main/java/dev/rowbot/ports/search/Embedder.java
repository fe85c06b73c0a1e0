package dev.rowbot.ports.search;

/**
 * Turns text into a vector of length one, so that texts of like meaning have a large dot product. Thread-safe, and creating
 * one loads nothing. Both methods throw a {@code RowbotException} if the model cannot run here.
 */
public interface Embedder {
    /** Embeds text that is searched with, and keeps nothing of it. */
    float[] request(String text);

    /** Embeds text that is searched for. The same text comes again, so its vector is worth keeping. */
    float[] document(String text);
}
