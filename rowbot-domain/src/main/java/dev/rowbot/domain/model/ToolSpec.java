package dev.rowbot.domain.model;

/** A tool as the model sees it. {@code schema} is a JSON Schema, as JSON text. */
public record ToolSpec(String name, String description, String schema) {}
