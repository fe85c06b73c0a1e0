package dev.rowbot.adapters.springai;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.model.Message;
import dev.rowbot.domain.model.ModelException;
import dev.rowbot.domain.model.ModelRequest;
import dev.rowbot.domain.model.ProviderData;
import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.model.ToolCall;
import dev.rowbot.domain.model.Usage;
import dev.rowbot.engine.bridge.ForeignRequest;
import dev.rowbot.ports.model.Model;
import dev.rowbot.ports.time.StopSignal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.io.FileSystemResource;
import org.springframework.util.MimeType;

/** Any Spring AI chat model as rowbot's model. It only proposes calls: rowbot runs them. */
public final class SpringAiModel implements Model {
    private static final Set<String> CUT_OFF = Set.of("length", "max_tokens");
    private static final int REPLIES_KEPT = 1_000;

    private final String name;
    private final int contextWindow;
    private final ChatModel model;
    /** Providers keep signed reasoning in their own kinds of message, which have no stored form. */
    private final Map<ProviderData, AssistantMessage> originals = new LinkedHashMap<>();

    private SpringAiModel(String name, int contextWindow, ChatModel model) {
        this.name = name;
        this.contextWindow = contextWindow;
        this.model = model;
    }

    /** {@code name} is what turns record, such as {@code vertex:gemini}. */
    public static Model of(String name, int contextWindow, ChatModel model) {
        return new SpringAiModel(name, contextWindow, model);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int contextWindow() {
        return contextWindow;
    }

    @Override
    public Reply reply(ModelRequest request, Consumer<String> text, StopSignal stop) {
        Reply reply = ForeignRequest.<Reply>await(
                name,
                answer -> answer.complete(reply(model.call(prompt(request)))),
                fault -> ModelException.Code.REJECTED,
                stop);
        text.accept(reply.text());
        return reply;
    }

    private Prompt prompt(ModelRequest request) {
        List<org.springframework.ai.chat.messages.Message> messages =
                new ArrayList<>(List.of(new SystemMessage(request.system())));
        List<ToolResponseMessage.ToolResponse> results = new ArrayList<>();
        for (Message message : ForeignRequest.portable(request)) {
            if (message instanceof Message.Result result) {
                // Some providers want all the results of one reply in one message.
                if (!results.isEmpty()) {
                    messages.remove(messages.size() - 1);
                }
                results.add(new ToolResponseMessage.ToolResponse(result.callId(), result.tool(), result.text()));
                messages.add(ToolResponseMessage.builder()
                        .responses(List.copyOf(results))
                        .build());
            } else {
                results.clear();
                messages.add(
                        message instanceof Message.Assistant reply ? convert(reply) : convert((Message.User) message));
            }
        }
        List<ToolCallback> tools = request.tools().stream()
                .<ToolCallback>map(spec -> new Callback(spec, arguments -> {
                    throw new IllegalStateException(
                            "The chat model tried to run " + spec.name() + " itself, outside the gate.");
                }))
                .toList();
        ToolCallingChatOptions.Builder<?> options = model.getOptions() instanceof ToolCallingChatOptions own
                ? own.mutate()
                : ToolCallingChatOptions.builder();
        return new Prompt(messages, options.toolCallbacks(tools).build());
    }

    private static UserMessage convert(Message.User message) {
        List<Media> pictures = message.images().stream()
                .map(image -> new Media(MimeType.valueOf(image.mediaType()), new FileSystemResource(image.path())))
                .toList();
        return UserMessage.builder().text(message.text()).media(pictures).build();
    }

    private synchronized AssistantMessage convert(Message.Assistant reply) {
        List<AssistantMessage.ToolCall> calls = reply.calls().stream()
                .map(call -> new AssistantMessage.ToolCall(call.id(), "function", call.name(), call.arguments()))
                .toList();
        AssistantMessage original = originals.get(reply.providerData());
        return (original != null
                        && original.getToolCalls().stream()
                                .map(AssistantMessage.ToolCall::arguments)
                                .toList()
                                .equals(reply.calls().stream()
                                        .map(ToolCall::arguments)
                                        .toList()))
                ? original
                : AssistantMessage.builder()
                        .content(reply.text())
                        .toolCalls(calls)
                        .build();
    }

    private Reply reply(ChatResponse response) {
        List<AssistantMessage> parts =
                response.getResults().stream().map(Generation::getOutput).toList();
        List<ToolCall> calls = parts.stream()
                .flatMap(part -> part.getToolCalls().stream())
                .map(call -> ForeignRequest.call(call.id(), call.name(), call.arguments()))
                .toList();
        var tokens = response.getMetadata().getUsage();
        return new Reply(
                parts.stream()
                        .map(part -> requireNonNullElse(part.getText(), ""))
                        .collect(Collectors.joining()),
                calls,
                (parts.size() == 1 && !calls.isEmpty()) ? keep(parts.get(0)) : null,
                Usage.of(
                        tokens.getPromptTokens(),
                        tokens.getCompletionTokens(),
                        requireNonNullElse(tokens.getCacheReadInputTokens(), 0L)),
                response.hasFinishReasons(CUT_OFF));
    }

    private synchronized ProviderData keep(AssistantMessage original) {
        var key = new ProviderData("springai:" + name, "\"" + UUID.randomUUID() + "\"");
        originals.put(key, original);
        if (originals.size() > REPLIES_KEPT) {
            originals.remove(originals.keySet().iterator().next());
        }
        return key;
    }
}
