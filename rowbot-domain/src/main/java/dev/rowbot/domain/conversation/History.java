package dev.rowbot.domain.conversation;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.model.Image;
import dev.rowbot.domain.model.Message;
import dev.rowbot.domain.model.ToolCall;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.text.Untrusted;
import java.util.ArrayList;
import java.util.List;

/** What the model is told of a conversation, and roughly how many tokens that takes. */
public final class History {
    private static final int SHRUNK_RESULT = 300;
    private static final int IMAGE_TOKENS = 1_600;

    private final List<Message> messages = new ArrayList<>();
    private long estimated;
    private long underestimate;

    /** A rough count: a token holds about four ASCII characters, or one of any other script. */
    public static long tokens(String text) {
        long quarters = 0;
        for (int at = 0; at < text.length(); at++) {
            quarters += text.charAt(at) < 0x80 ? 1 : 4;
        }
        return quarters / 4;
    }

    public static long tokens(Message message) {
        long tokens = 4 + tokens(message.text());
        if (message instanceof Message.Assistant reply) {
            for (ToolCall call : reply.calls()) {
                tokens += 8 + tokens(call.arguments());
            }
        }
        return tokens + (long) IMAGE_TOKENS * message.images().size();
    }

    public List<Message> messages() {
        return List.copyOf(messages);
    }

    /** The size of the next prompt, corrected by what the provider counted last time. */
    public long tokens() {
        return estimated + underestimate;
    }

    /** Whether the model has yet to answer the last entry. */
    public boolean awaitsReply() {
        return !messages.isEmpty() && !(messages.get(messages.size() - 1) instanceof Message.Assistant);
    }

    void add(Message message) {
        messages.add(message);
        estimated += tokens(message);
    }

    void add(Event.MessageAdded added) {
        var text = new StringBuilder(
                switch (added.author()) {
                    case OWNER, PARENT -> added.text();
                    case GUEST -> Untrusted.envelope("another person in this chat", added.text());
                    case ROWBOT -> "[rowbot] " + added.text();
                });
        List<Image> images = new ArrayList<>();
        for (Attachment attachment : added.attachments()) {
            if (attachment.text() != null) {
                text.append("\n\n").append(Untrusted.envelope("attached: " + attachment.name(), attachment.text()));
            }
            if (attachment.file() != null) {
                text.append("\n\n[Attached: " + attachment.name() + ", saved as " + attachment.file()
                        + (attachment.text() == null ? "]" : ". The text above is not all of it: read the file.]"));
            }
            if (attachment.imageType() != null) {
                images.add(new Image(requireNonNull(attachment.file()), attachment.imageType()));
            }
        }
        add(new Message.User(text.toString().strip(), images));
    }

    void add(Event.ModelReplied replied) {
        if (replied.usage().inputTokens() > 0) {
            underestimate = Math.max(0, replied.usage().inputTokens() - estimated);
        }
        if (!replied.text().isBlank() || !replied.calls().isEmpty()) {
            List<ToolCall> calls = new ArrayList<>();
            replied.calls().forEach(call -> calls.add(call.request()));
            add(new Message.Assistant(replied.text(), calls, replied.providerData()));
        }
    }

    /** Returns {@code message} as it stays once old results have been cut short. */
    public static Message shrunk(Message message) {
        if (message instanceof Message.Result result
                && (result.text().length() > 2 * SHRUNK_RESULT
                        || !result.images().isEmpty())) {
            String start = Texts.head(result.text(), SHRUNK_RESULT);
            String text = start + (start.startsWith("<untrusted ") ? "\n</untrusted>" : "")
                    + "\n[The rest of this old result was dropped to make room.]";
            return new Message.Result(result.callId(), result.tool(), text, List.of(), result.failed());
        }
        return message;
    }

    void shrink(int count) {
        messages.subList(0, count).replaceAll(History::shrunk);
        recount();
    }

    void compact(int count, String summary) {
        messages.subList(0, count).clear();
        messages.add(0, Message.User.of("[rowbot] The earlier part of this conversation, summarised:\n\n" + summary));
        recount();
    }

    private void recount() {
        long before = estimated;
        estimated = messages.stream().mapToLong(History::tokens).sum();
        underestimate = underestimate * estimated / Math.max(before, 1);
    }
}
