package dev.rowbot.features.knowledge;

/** One saved fact or preference. */
public record Note(String id, String text) {}
