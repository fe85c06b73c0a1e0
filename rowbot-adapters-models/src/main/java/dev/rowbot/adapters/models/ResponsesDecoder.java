package dev.rowbot.adapters.models;

import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.model.Usage;
import java.util.ArrayList;
import java.util.List;

/** Reads a reply of the Responses API. Only text is taken from deltas; every item also arrives whole. */
final class ResponsesDecoder implements Decoder {
    private final Draft draft;
    private final String origin;
    private final List<Json> items = new ArrayList<>();
    private Json response = Json.ABSENT;
    private boolean streamedText;

    ResponsesDecoder(Draft draft, String origin) {
        this.draft = draft;
        this.origin = origin;
    }

    @Override
    public void event(Json event) {
        switch (event.get("type").text()) {
            case "response.output_text.delta", "response.refusal.delta" -> {
                streamedText = true;
                draft.say(event.get("delta").text());
            }
            case "response.output_item.done" -> {
                draft.countPart(event.get("item"));
                items.add(event.get("item"));
            }
            case "response.completed", "response.incomplete" -> response = event.get("response");
            case "response.failed" -> throw Rejection.ofEvent(event.get("response"));
            default -> {}
        }
    }

    @Override
    public void document(Json answer) {
        if (answer.get("output").present()) {
            response = answer;
        }
    }

    @Override
    public boolean complete() {
        return response.present();
    }

    @Override
    public Reply reply() {
        var layout = new Layout();
        List<Json> output = response.get("output").items();
        for (Json item : output.size() > items.size() ? output : items) {
            take(item, layout);
        }
        String shortfall = response.get("incomplete_details").get("reason").text();
        if (shortfall.equals("content_filter")) {
            draft.withheld();
        }
        Json usage = response.get("usage");
        return draft.reply(
                layout.data(origin),
                Usage.of(
                        usage.get("input_tokens").number(),
                        usage.get("output_tokens").number(),
                        usage.get("input_tokens_details").get("cached_tokens").number()),
                !shortfall.isEmpty());
    }

    private void take(Json item, Layout layout) {
        switch (item.get("type").text()) {
            case "reasoning" -> {
                // Without its content, the server would look for an item that it was told not to store.
                if (item.get("encrypted_content").present()) {
                    layout.reasoning(item.fields("status"));
                }
            }
            case "message" -> {
                if (!streamedText) {
                    for (Json part : item.get("content").items()) {
                        draft.say(part.get("text").or(part.get("refusal")).text());
                    }
                }
                layout.text(item.fields("type", "role", "content"));
            }
            case "function_call" -> {
                draft.call(
                        item.get("call_id").text(),
                        item.get("name").text(),
                        item.get("arguments").textOrJson());
                layout.call(item.fields("type", "call_id", "name", "arguments", "status"));
            }
            default -> {}
        }
    }
}
