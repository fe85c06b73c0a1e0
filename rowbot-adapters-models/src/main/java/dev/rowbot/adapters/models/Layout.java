package dev.rowbot.adapters.models;

import dev.rowbot.domain.model.ProviderData;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order of a reply's blocks, for the formats that want signed reasoning back exactly where it stood. Reasoning is kept
 * whole. Text and calls leave only a slot, which is filled from the history, so that nothing is stored twice.
 */
final class Layout {
    private final List<Object> slots = new ArrayList<>();
    private boolean needed;

    void reasoning(Map<String, Object> block) {
        slots.add(Json.object("reasoning", block));
        needed = true;
    }

    /** {@code fields} are added to the block when it is sent back. */
    void text(Map<String, Object> fields) {
        slots.add(Json.object("text", fields));
    }

    void call(Map<String, Object> fields) {
        slots.add(Json.object("call", fields));
    }

    /** Null for a reply without reasoning. */
    @Nullable
    ProviderData data(String origin) {
        return needed ? new ProviderData(origin, Json.write(slots)) : null;
    }

    /** Returns a reply's blocks in their first order. All of its text, if it has any, takes the first slot for text. */
    static List<Object> arrange(Json kept, @Nullable Map<String, Object> text, List<Map<String, Object>> calls) {
        Deque<Map<String, Object>> textsLeft = new ArrayDeque<>(text == null ? List.of() : List.of(text));
        Deque<Map<String, Object>> callsLeft = new ArrayDeque<>(calls);
        List<Object> blocks = new ArrayList<>();
        for (Json slot : kept.items()) {
            if (slot.get("reasoning").present()) {
                blocks.add(slot.get("reasoning").fields());
                continue;
            }
            Map<String, Object> block = slot.get("text").present() ? textsLeft.poll() : callsLeft.poll();
            if (block != null) {
                block.putAll(slot.get("text").or(slot.get("call")).fields());
                blocks.add(block);
            }
        }
        blocks.addAll(textsLeft);
        blocks.addAll(callsLeft);
        return blocks;
    }
}
