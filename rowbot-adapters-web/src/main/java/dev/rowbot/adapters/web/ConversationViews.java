package dev.rowbot.adapters.web;

import dev.rowbot.domain.conversation.Author;
import dev.rowbot.domain.conversation.ConversationSummary;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.model.Image;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conversations as devices see them. */
record ConversationViews(Rowbot rowbot, PageHost host, FileLinks files, Activity activity) {
    Object recent(int most) {
        return rowbot.store().conversations().list(most).stream()
                .map(summary -> Json.object(
                        "id", summary.info().id(),
                        "title", Timeline.titleOf(summary),
                        "status", statusOf(summary),
                        "workspace", summary.workspace(),
                        "updated", summary.updated()))
                .toList();
    }

    /** A card can also wait outside a turn, as that of a workflow's step does. */
    private @Nullable TurnStatus statusOf(ConversationSummary summary) {
        boolean waits = summary.status() == TurnStatus.WAITING
                || !rowbot.store().approvals().waitingIn(summary.info().id()).isEmpty();
        return waits ? TurnStatus.WAITING : summary.status();
    }

    Timeline timeline(Conversation conversation) {
        return new Timeline(conversation, files);
    }

    /** How a conversation stands, apart from its log. */
    Map<String, Object> standing(Conversation conversation, Timeline timeline) {
        Setup setup = conversation.lastSetup().orElseGet(conversation::setup);
        Conversation asItRan = conversation.using(fresh -> setup);
        return Json.object(
                "id",
                conversation.id(),
                "title",
                timeline.title(),
                "parent",
                conversation.info().parent(),
                "shared",
                conversation.info().shared(),
                "level",
                asItRan.level().word(),
                "status",
                conversation.turn().map(Turn::status).orElse(null),
                "workspace",
                setup.workspace(),
                "model",
                setup.model(),
                "chips",
                host.chips(asItRan),
                "queued",
                queued(conversation),
                "approvals",
                rowbot.store().approvals().waitingIn(conversation.id()).stream()
                        .map(ApprovalRoutes::card)
                        .toList(),
                "problem",
                activity.problem(conversation.id()).orElse(null));
    }

    private List<String> queued(Conversation conversation) {
        return rowbot.store().conversations().inbox(conversation.id()).stream()
                .flatMap(mail -> mail.event() instanceof Event.MessageAdded added && added.author() != Author.ROWBOT
                        ? Stream.of(added.text())
                        : Stream.empty())
                .toList();
    }

    Object whole(Conversation conversation) {
        Timeline timeline = timeline(conversation);
        List<Map<String, Object>> items = timeline.advance();
        Map<String, Object> whole = standing(conversation, timeline);
        whole.put("items", items);
        return whole;
    }

    Object step(Conversation conversation, String id) {
        Step step = conversation.step(id).orElseThrow(() -> Refusal.missing("step"));
        Map<String, Object> opened = timeline(conversation).item(step);
        opened.put("arguments", step.arguments());
        opened.put("output", step.output());
        opened.put("clearance", step.clearance().describe());
        opened.put("parts", step.parts());
        List<Image> images = step.result() == null ? List.of() : step.result().images();
        opened.put(
                "images",
                files.describe(
                        conversation.id(), images.stream().map(Image::path).toList()));
        return opened;
    }
}
