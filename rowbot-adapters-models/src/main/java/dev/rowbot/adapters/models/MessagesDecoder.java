package dev.rowbot.adapters.models;

import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.model.Usage;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a reply of Anthropic's Messages API. */
final class MessagesDecoder implements Decoder {
    /** A block as it opened, and what has been streamed into it since: thinking or a call's arguments. */
    private record Block(Json opening, StringBuilder content, StringBuilder signature) {}

    private final Draft draft;
    private final String origin;
    private final Map<Long, Block> blocks = new LinkedHashMap<>();
    private long freshTokens;
    private long cacheWrites;
    private long cacheReads;
    private long outputTokens;
    private String stopReason = "";
    private boolean stopped;

    MessagesDecoder(Draft draft, String origin) {
        this.draft = draft;
        this.origin = origin;
    }

    @Override
    public void event(Json event) {
        switch (event.get("type").text()) {
            case "message_start" -> count(event.get("message").get("usage"));
            case "content_block_start" -> open(event.get("index").number(), event.get("content_block"));
            case "content_block_delta" -> extend(event.get("index").number(), event.get("delta"));
            case "message_delta" -> {
                stopReason = event.get("delta").get("stop_reason").text();
                count(event.get("usage"));
            }
            case "message_stop" -> stopped = true;
            default -> {}
        }
    }

    @Override
    public void document(Json answer) {
        for (Json block : answer.get("content").items()) {
            open(blocks.size(), block);
        }
        count(answer.get("usage"));
        stopReason = answer.get("stop_reason").text();
        stopped = answer.get("content").present();
    }

    @Override
    public boolean complete() {
        return stopped || !stopReason.isEmpty();
    }

    @Override
    public boolean ended() {
        return stopped;
    }

    @Override
    public Reply reply() {
        var layout = new Layout();
        for (Block block : blocks.values()) {
            take(block, layout);
        }
        if (stopReason.equals("refusal")) {
            draft.withheld();
        }
        return draft.reply(
                layout.data(origin),
                Usage.of(freshTokens + cacheWrites + cacheReads, outputTokens, cacheReads),
                stopReason.equals("max_tokens") || stopReason.equals("model_context_window_exceeded"));
    }

    private void open(long index, Json opening) {
        draft.countPart(opening);
        draft.say(opening.get("text").text());
        blocks.put(index, new Block(opening, new StringBuilder(), new StringBuilder()));
    }

    private void extend(long index, Json delta) {
        draft.say(delta.get("text").text());
        Block block = blocks.get(index);
        if (block != null) {
            block.content()
                    .append(draft.counted(
                            delta.get("partial_json").or(delta.get("thinking")).text()));
            block.signature().append(draft.counted(delta.get("signature").text()));
        }
    }

    private void take(Block block, Layout layout) {
        Json opening = block.opening();
        switch (opening.get("type").text()) {
            case "text" -> layout.text(Map.of());
            case "tool_use" -> {
                String arguments = block.content().isEmpty()
                        ? opening.get("input").textOrJson()
                        : block.content().toString();
                draft.call(opening.get("id").text(), opening.get("name").text(), arguments);
                layout.call(Map.of());
            }
            case "thinking" -> {
                String thinking = opening.get("thinking").text() + block.content();
                String signature = opening.get("signature").text() + block.signature();
                layout.reasoning(Json.object("type", "thinking", "thinking", thinking, "signature", signature));
            }
            case "redacted_thinking" -> layout.reasoning(opening.fields());
            default -> {}
        }
    }

    /** Counts are running totals, and an event may leave some out. */
    private void count(Json usage) {
        freshTokens = Math.max(freshTokens, usage.get("input_tokens").number());
        cacheWrites =
                Math.max(cacheWrites, usage.get("cache_creation_input_tokens").number());
        cacheReads = Math.max(cacheReads, usage.get("cache_read_input_tokens").number());
        outputTokens = Math.max(outputTokens, usage.get("output_tokens").number());
    }
}
