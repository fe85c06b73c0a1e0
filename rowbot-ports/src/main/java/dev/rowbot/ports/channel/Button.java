package dev.rowbot.ports.channel;

/** Pressing it arrives as a message that says {@code command}, which is at most 64 bytes. The label is at most 20 characters. */
public record Button(String label, String command) {}
