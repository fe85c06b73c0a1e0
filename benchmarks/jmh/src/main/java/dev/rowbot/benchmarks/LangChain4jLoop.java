package dev.rowbot.benchmarks;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;

/** An AI service with a chat memory. */
public class LangChain4jLoop extends ToolLoop {
    public interface Assistant {
        @SystemMessage(SYSTEM)
        String chat(String message);
    }

    public final class Orders {
        @Tool(name = TOOL, value = DESCRIPTION)
        public String findOrder(String order, int line) {
            return find(order, line);
        }
    }

    private final ChatMemory memory = MessageWindowChatMemory.withMaxMessages(10 * STEPS);
    private final Assistant assistant = AiServices.builder(Assistant.class)
            .chatModel(new Scripted())
            .chatMemory(memory)
            .tools(new Orders())
            .build();

    @Override
    String turn() {
        String reply = assistant.chat(REQUEST);
        memory.clear();
        return reply;
    }

    private final class Scripted implements ChatModel {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            AiMessage message = finished()
                    ? AiMessage.from(REPLY)
                    : AiMessage.from(ToolExecutionRequest.builder()
                            .id(callId())
                            .name(TOOL)
                            .arguments(arguments())
                            .build());
            return ChatResponse.builder().aiMessage(message).build();
        }
    }
}
