package dev.rowbot.adapters.web;

/** A line of a {@link Panel} or a {@link Section}. {@code id} tells it from the others there. */
public record Row(String id, String title, String detail) {}
