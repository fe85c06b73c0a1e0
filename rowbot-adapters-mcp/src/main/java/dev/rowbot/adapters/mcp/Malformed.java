package dev.rowbot.adapters.mcp;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Mends a result of which the SDK cannot read one part, and so would refuse the whole. */
final class Malformed {
    private Malformed() {}

    /** Leaves out unreadable tools, whose hints must not be guessed at, and turns unknown content into its JSON text. */
    static Object mended(Object result) {
        if (!(result instanceof Map<?, ?> fields)) {
            return result;
        }
        Map<Object, Object> mended = new HashMap<>(fields);
        if (fields.get("tools") instanceof List<?> tools) {
            mended.put(
                    "tools",
                    tools.stream()
                            .filter(tool -> reads(tool, McpSchema.Tool.class))
                            .toList());
        }
        if (fields.get("content") instanceof List<?> parts) {
            mended.put(
                    "content",
                    parts.stream()
                            .map(part -> reads(part, McpSchema.Content.class)
                                    ? part
                                    : Map.of("type", "text", "text", Wire.json(part)))
                            .toList());
        }
        return mended;
    }

    private static boolean reads(Object part, Class<?> type) {
        try {
            return Wire.MAPPER.convertValue(part, type) != null;
        } catch (IllegalArgumentException unreadable) {
            return false;
        }
    }
}
