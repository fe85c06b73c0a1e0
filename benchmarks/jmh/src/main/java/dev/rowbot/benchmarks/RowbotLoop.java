package dev.rowbot.benchmarks;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.model.ModelRequest;
import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.model.ToolCall;
import dev.rowbot.domain.model.Usage;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.tool.Tool;
import dev.rowbot.ports.model.Model;
import dev.rowbot.ports.time.StopSignal;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.TearDown;

/** Every call passes the gate, and is recorded in the conversation's log. */
public class RowbotLoop extends ToolLoop {
    public record Find(String order, int line) {}

    private final Rowbot bot = Rowbot.builder()
            .model(new Scripted())
            .instructions(SYSTEM)
            .tool(Tool.named(TOOL, Find.class)
                    .description(DESCRIPTION)
                    .action(in -> Action.of(Effect.READ, "Find " + in.order()))
                    .run((in, call) -> ToolResult.text(find(in.order(), in.line()))))
            .build();

    @Override
    String turn() {
        Conversation conversation = bot.conversation();
        String reply = conversation.send(REQUEST).reply();
        bot.conversations().delete(conversation.id());
        return reply;
    }

    @TearDown
    public void close() {
        bot.close();
    }

    private final class Scripted implements Model {
        @Override
        public String name() {
            return "benchmark:scripted";
        }

        @Override
        public int contextWindow() {
            return 128_000;
        }

        @Override
        public Reply reply(ModelRequest request, Consumer<String> text, StopSignal stop) {
            return finished()
                    ? new Reply(REPLY, List.of(), null, Usage.NONE, false)
                    : new Reply("", List.of(new ToolCall(callId(), TOOL, arguments())), null, Usage.NONE, false);
        }
    }
}
