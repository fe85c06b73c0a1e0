package dev.rowbot.ports.channel;

/**
 * What a chat app can do. Known without connecting to it.
 *
 * @param name as users and models type it
 * @param longestMessage in characters, markup included
 * @param longestCard the same for a message with buttons
 * @param buttons how many fit under one message; none means that cards are answered in words
 * @param edits whether a message can be changed once it is sent
 * @param largestFile in megabytes; none means that it takes no files
 */
public record ChatApp(
        String name, String label, int longestMessage, int longestCard, int buttons, boolean edits, int largestFile) {}
