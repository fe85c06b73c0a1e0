package dev.rowbot.domain.conversation;

/** Why a turn ended early. {@code retryable} says whether resuming it later may help. */
public record Failure(String code, String message, boolean retryable) {}
