package dev.rowbot.adapters.web;

import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.conversation.Attachment;
import dev.rowbot.domain.conversation.Author;
import dev.rowbot.domain.conversation.Call;
import dev.rowbot.domain.conversation.CallState;
import dev.rowbot.domain.conversation.ConversationState;
import dev.rowbot.domain.conversation.ConversationSummary;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.delivery.SendTools;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns a conversation's log into the items that the page draws, so a reopened one looks as it did live. Not thread-safe. */
final class Timeline {
    private final ConversationState state = new ConversationState();
    private final Map<String, Long> turnOfCall = new HashMap<>();
    private final Conversation conversation;
    private final FileLinks files;
    private ConversationSummary summary;
    private long turn;
    private long reply;

    Timeline(Conversation conversation, FileLinks files) {
        this.conversation = conversation;
        this.files = files;
        this.summary = ConversationSummary.of(conversation.info());
    }

    /** Reads on in the log, and returns the items that are new or have changed, the new ones in their order. */
    List<Map<String, Object>> advance() {
        // Drawn last, so that a step which changed five times is drawn once.
        Map<String, Supplier<Map<String, Object>>> changed = new LinkedHashMap<>();
        for (Entry entry : conversation.entries(state.number())) {
            state.apply(entry);
            summary = summary.after(entry);
            if (entry.event() instanceof Event.TurnStarted) {
                turn = entry.number();
            } else if (entry.event() instanceof Event.ModelReplied) {
                reply = entry.number();
            }
            item(entry).ifPresent(item -> changed.put("e" + entry.number(), () -> item));
            for (String call : callsOf(entry.event())) {
                turnOfCall.putIfAbsent(call, turn);
                changed.put(call, () -> {
                    Map<String, Object> item =
                            item(state.call(call).orElseThrow().step());
                    item.put("turn", turnOfCall.get(call));
                    return item;
                });
            }
        }
        return changed.values().stream().map(Supplier::get).toList();
    }

    /** The number of the entry that holds the model's latest reply. */
    long reply() {
        return reply;
    }

    String title() {
        return titleOf(summary);
    }

    /** A workflow's run may have no message to be named after. */
    static String titleOf(ConversationSummary summary) {
        String workflow = summary.info().attributes().get("workflow");
        return workflow == null ? summary.title() : "Workflow: " + workflow;
    }

    /** A step without its arguments and output, which are fetched when it is opened. */
    Map<String, Object> item(Step step) {
        ToolResult result = step.result();
        return Json.object(
                "id", step.id(),
                "type", "step",
                "tool", step.tool(),
                "app", step.app(),
                "summary", Texts.shortened(step.summary(), 200),
                "status", step.status(),
                "approval", step.clearance().kind(),
                "remark", step.remark(),
                "child", step.child(),
                "offersDevices", SendTools.offersDevices(step),
                "receipts", receipts(step),
                "files", files.describe(conversation.id(), result == null ? List.of() : result.files()));
    }

    /** Where the page has a button, it leaves out the line that names the terminal's command for it. */
    private static List<Part> receipts(Step step) {
        ToolResult result = step.result();
        return result == null
                ? List.of()
                : result.receipts().stream()
                        .filter(part -> part.kind() != Part.Kind.RECEIPT || !SendTools.offersDevices(step))
                        .toList();
    }

    private static List<String> callsOf(Event event) {
        if (event instanceof Event.ModelReplied replied) {
            return replied.calls().stream().map(Call::id).toList();
        }
        return event instanceof Event.CallSubmitted direct
                ? List.of(direct.call().id())
                : CallState.subjectOf(event).stream().toList();
    }

    private Optional<Map<String, Object>> item(Entry entry) {
        Event event = entry.event();
        Map<String, Object> item = Json.object("id", "e" + entry.number(), "at", entry.at());
        if (event instanceof Event.MessageAdded added && added.author() != Author.ROWBOT) {
            item.putAll(Json.object(
                    "type", "message",
                    "author", added.author(),
                    "text", added.text(),
                    "files", added.attachments().stream().map(this::file).toList()));
        } else if (event instanceof Event.ModelReplied replied
                && !replied.text().isBlank()) {
            item.putAll(Json.object("type", "reply", "text", replied.text(), "nodes", Markdown.nodes(replied.text())));
        } else if (event instanceof Event.TurnEnded ended && ended.status() != TurnStatus.DONE) {
            item.putAll(Json.object(
                    "type",
                    "ending",
                    "status",
                    ended.status(),
                    "text",
                    ended.failure() == null ? "Stopped." : ended.failure().message()));
        } else if (event instanceof Event.Compacted) {
            item.putAll(Json.object("type", "note", "text", "The earlier history was summarised to make room."));
        } else {
            return Optional.empty();
        }
        return Optional.of(item);
    }

    private Map<String, Object> file(Attachment attachment) {
        return attachment.file() == null
                ? Json.object("name", attachment.name())
                : files.describe(conversation.id(), attachment.file());
    }
}
