package dev.rowbot.adapters.web;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Author;
import dev.rowbot.domain.conversation.ConversationSummary;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.model.Image;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Prompt;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.delivery.SendTools;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading conversations, and taking part in them. */
record ConversationRoutes(Rowbot rowbot, PageHost host, Guard guard, FileLinks files, Activity activity) {
    private static final int MOST_ATTACHMENTS = 20;

    private record Message(String text, @Nullable String key) {}

    private record Level(String level, @Nullable Boolean accept) {}

    void addTo(RoutesConfig routes) {
        String one = "/api/conversations/{id}";
        routes.get("/api/conversations", Wire.json(http -> recent(Wire.number(http, "limit", 50, 10_000))));
        routes.post(
                "/api/conversations",
                http -> Wire.send(
                        http.status(201), Json.object("id", host.start(rowbot).id())));
        routes.get(one, Wire.json(this::whole));
        routes.delete(one, http -> {
            rowbot.conversations().delete(require(http).id());
            http.status(204);
        });
        routes.get(one + "/steps/{step}", Wire.json(this::step));
        routes.post(one + "/steps/{step}/send-to-devices", http -> {
            Conversation conversation = require(http);
            Step step = conversation
                    .step(http.pathParam("step"))
                    .filter(SendTools::offersDevices)
                    .orElseThrow(() -> Refusal.missing("offer"));
            work(http, conversation, same -> SendTools.sendToDevicesInstead(same, step.id()));
        });
        routes.post(one + "/messages", this::send);
        routes.post(one + "/resume", http -> work(http, host.prepare(require(http)), Conversation::resume));
        routes.post(one + "/stop", http -> {
            require(http).stop();
            http.status(202);
        });
        routes.put(one + "/level", Wire.json(this::setLevel));
        routes.get(one + "/panels/{panel}", Wire.json(http -> panel(http).rows().apply(require(http))));
        routes.delete(one + "/panels/{panel}", http -> {
            panel(http).remove().accept(require(http), requireNonNullElse(http.queryParam("row"), ""));
            http.status(204);
        });
    }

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
        return summary.status() == TurnStatus.WAITING
                        || rowbot.store()
                                .approvals()
                                .waitingIn(summary.info().id())
                                .isEmpty()
                ? summary.status()
                : TurnStatus.WAITING;
    }

    Timeline timeline(Conversation conversation) {
        return new Timeline(conversation, files);
    }

    /** How a conversation stands, apart from its log. */
    Map<String, Object> standing(Conversation conversation, Timeline timeline) {
        Setup setup = conversation.lastSetup().orElseGet(conversation::setup);
        Conversation asItRan = conversation.using(fresh -> setup);
        return Json.object(
                "id", conversation.id(),
                "title", timeline.title(),
                "parent", conversation.info().parent(),
                "shared", conversation.info().shared(),
                "level", asItRan.level().word(),
                "status", conversation.turn().map(Turn::status).orElse(null),
                "workspace", setup.workspace(),
                "model", setup.model(),
                "chips", host.chips(asItRan),
                "queued",
                        rowbot.store().conversations().inbox(conversation.id()).stream()
                                .flatMap(mail -> mail.event() instanceof Event.MessageAdded added
                                                && added.author() != Author.ROWBOT
                                        ? Stream.of(added.text())
                                        : Stream.empty())
                                .toList(),
                "approvals",
                        rowbot.store().approvals().waitingIn(conversation.id()).stream()
                                .map(ApprovalRoutes::card)
                                .toList(),
                "problem", activity.problem(conversation.id()).orElse(null));
    }

    private Object whole(Context http) {
        Conversation conversation = require(http);
        Timeline timeline = timeline(conversation);
        List<Map<String, Object>> items = timeline.advance();
        Map<String, Object> whole = standing(conversation, timeline);
        whole.put("items", items);
        return whole;
    }

    private Object step(Context http) {
        Conversation conversation = require(http);
        Step step = conversation.step(http.pathParam("step")).orElseThrow(() -> Refusal.missing("step"));
        Map<String, Object> opened = timeline(conversation).item(step);
        opened.put("arguments", step.arguments());
        opened.put("output", step.output());
        opened.put("clearance", step.clearance().describe());
        opened.put("parts", step.parts());
        opened.put(
                "images",
                files.describe(
                        conversation.id(),
                        step.result() == null
                                ? List.of()
                                : step.result().images().stream()
                                        .map(Image::path)
                                        .toList()));
        return opened;
    }

    private void send(Context http) throws IOException {
        Conversation conversation = host.prepare(require(http));
        conversation.post(prompt(http));
        work(http, conversation, Conversation::proceed);
    }

    private static Prompt prompt(Context http) throws IOException {
        boolean form = http.isMultipartFormData();
        List<UploadedFile> uploads = form ? uploads(http) : List.of();
        Message message = form
                ? new Message(
                        requireNonNullElse(http.formParam("text"), "").replace("\r\n", "\n"), http.formParam("key"))
                : Wire.body(http, Message.class);
        Prompt prompt = message.key() == null
                ? Prompt.of(message.text())
                : Prompt.of(message.text()).once(message.key());
        for (UploadedFile upload : uploads) {
            try (InputStream content = upload.content()) {
                prompt = prompt.attach(upload.filename(), content.readAllBytes());
            }
        }
        return prompt;
    }

    private static List<UploadedFile> uploads(Context http) {
        var tooMuch = new Refusal(
                413,
                "A message takes " + MOST_ATTACHMENTS
                        + " attachments and 100 MB at most. Put more in the workspace, and name it in the message.");
        if (http.req().getContentLengthLong() > WebServer.LARGEST_UPLOAD) {
            throw tooMuch;
        }
        List<UploadedFile> uploads;
        try {
            uploads = http.uploadedFiles("files");
        } catch (Exception e) {
            // Jetty drops this connection unannounced, and a client would lose its next request on it.
            http.header("Connection", "close");
            throw new Refusal(400, "The form could not be read: it is cut off, malformed or over 100 MB.");
        }
        if (uploads.size() > MOST_ATTACHMENTS) {
            throw tooMuch;
        }
        return uploads;
    }

    private void work(Context http, Conversation conversation, Consumer<Conversation> work) {
        activity.start(conversation.id(), () -> work.accept(conversation));
        http.status(202);
    }

    private Object setLevel(Context http) {
        Conversation conversation = require(http);
        Level wanted = Wire.body(http, Level.class);
        ApprovalLevel level = ApprovalLevel.named(wanted.level())
                .orElseThrow(() -> new Refusal(400, "The level is one of ask, auto, hands-off and block."));
        if (level == ApprovalLevel.HANDS_OFF) {
            if (!guard.isLocal(http)) {
                throw new Refusal(403, "Hands-off can be turned on only at the computer that runs rowbot.");
            }
            if (conversation.info().shared()) {
                throw new Refusal(409, "Other people take part in this conversation, so it runs on Auto at most.");
            }
            if (Objects.equals(wanted.accept(), true)) {
                host.acceptHandsOff();
            } else if (!host.handsOffAccepted()) {
                throw new Refusal(409, "Show the Hands-off notice first, then send this again with \"accept\": true.");
            }
        }
        conversation.level(level);
        return Json.object("level", level.word());
    }

    private Panel panel(Context http) {
        return host.panels().stream()
                .filter(panel -> panel.name().equals(http.pathParam("panel")))
                .findFirst()
                .orElseThrow(() -> Refusal.missing("panel"));
    }

    private Conversation require(Context http) {
        return rowbot.conversations().find(http.pathParam("id")).orElseThrow(() -> Refusal.missing("conversation"));
    }
}
