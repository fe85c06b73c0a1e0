package dev.rowbot.benchmarks;

import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.annotation.Tool;

/** A chat client with a chat memory and the default tool-calling advisor. */
public class SpringAiLoop extends ToolLoop {
    private static final String CONVERSATION = "ticket";

    public final class Orders {
        @Tool(name = TOOL, description = DESCRIPTION)
        public String findOrder(String order, int line) {
            return find(order, line);
        }
    }

    private final ChatMemory memory =
            MessageWindowChatMemory.builder().maxMessages(10 * STEPS).build();
    private final ChatClient client = ChatClient.builder(new Scripted())
            .defaultSystem(SYSTEM)
            .defaultTools(new Orders())
            .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
            .build();

    @Override
    String turn() {
        String reply = client.prompt(REQUEST)
                .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, CONVERSATION))
                .call()
                .content();
        memory.clear(CONVERSATION);
        return reply;
    }

    private final class Scripted implements ChatModel {
        private final ChatOptions options = ToolCallingChatOptions.builder().build();

        @Override
        public ChatOptions getOptions() {
            return options;
        }

        @Override
        public ChatResponse call(Prompt prompt) {
            AssistantMessage message = finished()
                    ? new AssistantMessage(REPLY)
                    : AssistantMessage.builder()
                            .toolCalls(List.of(new AssistantMessage.ToolCall(callId(), "function", TOOL, arguments())))
                            .build();
            return new ChatResponse(List.of(new Generation(message)));
        }
    }
}
