package dev.rowbot.domain.model;

/** Tokens and requests spent. {@code inputTokens} is the whole prompt, {@code cachedTokens} included. */
public record Usage(long inputTokens, long outputTokens, long cachedTokens, int modelCalls) {
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    /** The usage of one request. */
    public static Usage of(long inputTokens, long outputTokens, long cachedTokens) {
        return new Usage(inputTokens, outputTokens, cachedTokens, 1);
    }

    public Usage plus(Usage other) {
        return new Usage(
                inputTokens + other.inputTokens,
                outputTokens + other.outputTokens,
                cachedTokens + other.cachedTokens,
                modelCalls + other.modelCalls);
    }

    public long totalTokens() {
        return inputTokens + outputTokens;
    }
}
