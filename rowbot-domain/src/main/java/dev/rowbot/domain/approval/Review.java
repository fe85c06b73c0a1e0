package dev.rowbot.domain.approval;

/** The reviewer's answer. It approves or asks, and never denies. */
public record Review(boolean approves, String reason) {
    public static Review approve(String reason) {
        return new Review(true, reason);
    }

    public static Review ask(String reason) {
        return new Review(false, reason);
    }
}
