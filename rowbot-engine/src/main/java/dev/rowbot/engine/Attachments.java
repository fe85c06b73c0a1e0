package dev.rowbot.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.conversation.Attachment;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.file.Pictures;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.tool.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a prompt into a message. Short text goes into it; everything else becomes a conversation file. */
final class Attachments {
    private static final int LONGEST_MESSAGE = 100_000;

    private final Scope scope;
    private int room = ToolResult.LIMIT;

    Attachments(Scope scope) {
        this.scope = scope;
    }

    Event.MessageAdded message(Prompt prompt) {
        if (prompt.text.isBlank() && prompt.materials.isEmpty()) {
            throw new RowbotException("The message is empty. Say what you want done.");
        }
        String text = scope.clean(prompt.text);
        List<Attachment> attachments = new ArrayList<>();
        if (text.length() > LONGEST_MESSAGE) {
            attachments.add(saved("message.txt", text.getBytes(UTF_8), null));
            text = Texts.head(text, 8_000) + "\n[… the whole message is attached …]\n" + Texts.tail(text, 8_000);
        }
        prompt.materials.forEach(material -> attachments.add(attachment(material.name(), material.bytes())));
        return new Event.MessageAdded(prompt.author, text, attachments, prompt.key);
    }

    private Attachment attachment(String given, byte[] bytes) {
        String name = Texts.tail(
                scope.clean(given).replaceAll("[^\\p{L}\\p{N}._ -]+", "_").replaceAll("^\\.+$|^$", "file"), 60);
        String type = Pictures.mediaType(bytes).orElse(null);
        if (type == null && bytes.length <= room) {
            String text = new String(bytes, UTF_8);
            if (text.indexOf('\0') < 0 && text.indexOf('\uFFFD') < 0) {
                room -= bytes.length;
                return new Attachment(name, scope.clean(text), null, null);
            }
        }
        return saved(name, bytes, type);
    }

    private Attachment saved(String name, byte[] bytes, @Nullable String imageType) {
        Path folder = Folders.create(scope.files().resolve("attachments"));
        Path file = folder.resolve(name);
        for (int copy = 2; Files.exists(file, LinkOption.NOFOLLOW_LINKS); copy++) {
            file = folder.resolve(copy + "-" + name);
        }
        try {
            Files.write(file, bytes, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new RowbotException("Could not save " + file + " (" + e + "). Check the disk, and send it again.", e);
        }
        return new Attachment(name, null, file.toString(), imageType);
    }
}
