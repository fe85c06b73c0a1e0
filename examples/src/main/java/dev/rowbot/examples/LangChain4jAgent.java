package dev.rowbot.examples;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.adapters.langchain4j.LangChain4jTools;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.engine.Rowbot;
import java.nio.file.Path;
import java.util.List;

/** A LangChain4j AI service that gets the gate. Each method opens its own {@code Rowbot}, as after a restart. */
public record LangChain4jAgent(ChatModel model, Path database, Orders orders) {
    public interface Assistant {
        String chat(String message);
    }

    public record Orders(List<String> cancelled) {
        @Tool("Cancels an order")
        String cancel(@P(name = "order", value = "Order number") String order) {
            cancelled.add(order);
            return "Cancelled.";
        }
    }

    private Rowbot open() {
        return Rowbot.builder()
                .store(JdbcStore.sqlite(database))
                .tools(LangChain4jTools.of(orders).declare("cancel", Effect.DELETE))
                .build();
    }

    public String chat(String message) {
        try (Rowbot bot = open()) {
            return AiServices.builder(Assistant.class)
                    .chatModel(model)
                    .toolProvider(LangChain4jTools.gated(bot.conversation("ticket-42")))
                    .build()
                    .chat(message);
        }
    }

    public void approveAll() {
        try (Rowbot bot = open()) {
            bot.approvals()
                    .waiting()
                    .forEach(card ->
                            bot.approvals().approve(card.id(), "support desk").resume());
        }
    }
}
