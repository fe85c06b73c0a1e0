package dev.rowbot.domain.model;

/** A picture, by its file: events never hold the bytes. */
public record Image(String path, String mediaType) {}
