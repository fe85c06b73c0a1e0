package dev.rowbot.features.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.domain.workflow.WorkflowStep.Kind;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.Tool;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.engine.tool.Toolset;
import dev.rowbot.features.delivery.SendTools;
import dev.rowbot.ports.delivery.Delivery;
import dev.rowbot.ports.delivery.Delivery.Recipient;
import dev.rowbot.ports.file.Disk;
import dev.rowbot.ports.store.Store;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls by which approval and notify steps pass the gate. {@link Workflows} needs it; no model is offered them. */
public final class WorkflowTools implements Toolset {
    static final String APPROVAL = "workflow_approval";
    static final String NOTIFY = "workflow_notify";

    /** @param limit the step's own time limit as it was written */
    record Question(String workflow, String text, @Nullable String limit) {}

    /** @param file the conversation file to put the text in, for a later call to send */
    record Notice(String to, String text, @Nullable String file) {}

    private final Store store;
    private final Disk disk;
    private final Delivery apps;

    private WorkflowTools(Store store, Disk disk, Delivery apps) {
        this.store = store;
        this.disk = disk;
        this.apps = apps;
    }

    public static WorkflowTools using(Store store, Disk disk, Delivery apps) {
        return new WorkflowTools(store, disk, apps);
    }

    @Override
    public String name() {
        return "workflows";
    }

    @Override
    public List<Tool<?>> tools(ToolContext context) {
        return List.of();
    }

    /** Each exists only while a run stands at a step of its kind, which is never while the run's model is at work. */
    @Override
    public Optional<Tool<?>> find(String name, ToolContext context) {
        if (name.equals(APPROVAL) && standsAt(Kind.APPROVAL, context)) {
            return Optional.of(Tool.named(APPROVAL, Question.class)
                    .action(WorkflowTools::describe)
                    .run((question, call) -> ToolResult.text("Approved.")));
        }
        if (name.equals(NOTIFY) && standsAt(Kind.NOTIFY, context)) {
            return Optional.of(
                    Tool.named(NOTIFY, Notice.class).action(this::describe).run(this::deliver));
        }
        return Optional.empty();
    }

    private boolean standsAt(Kind kind, ToolContext context) {
        return new RunRecords(store)
                .find(context.conversation())
                .flatMap(Run::step)
                .filter(step -> step.kind() == kind)
                .isPresent();
    }

    private static Action describe(Question question, ToolContext context) {
        String line =
                Texts.shortened(question.text().strip().lines().findFirst().orElse(""), 200);
        Action action = Action.of(
                        Impact.of(Effect.CONTINUE, Target.NONE).personOnly("The workflow has an approval step here."),
                        line)
                .titled("Go on with " + question.workflow() + "?");
        if (!line.equals(question.text().strip())) {
            action = action.showing(new Part(Part.Kind.CONTENT, question.text()));
        }
        return question.limit() == null
                ? action
                : action.showing(Part.text("No answer within " + question.limit() + " counts as Deny."));
    }

    // The message holds outputs, so it is content: a person reads it on the card, and the reviewer does not.
    private Action describe(Notice notice, ToolContext context) {
        if (notice.file() != null) {
            return Action.of(Effect.READ, "Keep the text as " + notice.file());
        }
        if (notice.to().equals(SendTools.DEVICES)) {
            return Action.of(Effect.READ, "Notify your devices");
        }
        String chat = apps.recipient(notice.to(), context.attributes()).name();
        return Action.of(
                        Impact.of(Effect.SEND, new Target(Target.Kind.RECIPIENT, chat)),
                        "Send the workflow's message to " + chat)
                .titled("Send a message?")
                .showing(new Part(Part.Kind.CONTENT, notice.text()));
    }

    private ToolResult deliver(Notice notice, CallContext call) {
        String text = call.mask().mask(notice.text());
        if (notice.file() != null) {
            disk.write(call.files().resolve(notice.file()), (text + "\n").getBytes(UTF_8));
            return ToolResult.text("Kept as " + notice.file() + ".");
        }
        if (notice.to().equals(SendTools.DEVICES)) {
            return ToolResult.text(text).showing(new Part(Part.Kind.RECEIPT, Texts.shortened(text, 1_000)));
        }
        Recipient chat = apps.recipient(notice.to(), call.attributes());
        chat.send(text);
        return ToolResult.text("Sent to " + chat.name() + ".");
    }

    @Override
    public void forget(String conversation) {
        new RunRecords(store).remove(conversation);
    }
}
