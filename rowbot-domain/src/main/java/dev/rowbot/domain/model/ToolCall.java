package dev.rowbot.domain.model;

/**
 * A model's request to run a tool.
 *
 * @param id the provider's id, unique within its reply
 * @param arguments JSON text exactly as the model wrote it, so possibly malformed
 */
public record ToolCall(String id, String name, String arguments) {}
