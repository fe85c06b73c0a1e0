package dev.rowbot.examples;

import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.adapters.springai.SpringAiModel;
import dev.rowbot.adapters.springai.SpringAiTools;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Rowbot;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.tool.annotation.Tool;

/** Spring AI's model and tools in rowbot's own loop, which pauses at a card and goes on after a restart. */
public record SpringAiAgent(ChatModel model, Path database, Newsletter newsletter) {
    public record Newsletter(AtomicInteger sent) {
        @Tool(description = "Sends this month's newsletter to every subscriber")
        int send() {
            return sent.incrementAndGet();
        }
    }

    private Rowbot open() {
        return Rowbot.builder()
                .model(SpringAiModel.of("bedrock:nova", 128_000, model))
                .tools(SpringAiTools.of(newsletter).declare("send", Effect.SEND))
                .store(JdbcStore.sqlite(database))
                .build();
    }

    public Turn ask(String request) {
        try (Rowbot bot = open()) {
            return bot.conversation().send(request);
        }
    }

    public Turn approve(Approval card) {
        try (Rowbot bot = open()) {
            return bot.approvals().approve(card.id(), "editor").resume();
        }
    }
}
