package dev.rowbot.features.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.delivery.Delivery;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Only Telegram is connected. */
public final class FakeApps implements Delivery, Delivery.Recipient {
    static final int LARGEST = 1_000;
    static final String REJECTED = "the app rejects this";

    public final List<String> received = new CopyOnWriteArrayList<>();

    @Override
    public Recipient recipient(String channel, Map<String, String> attributes) {
        if (!channel.equals("telegram")) {
            throw new RowbotException(channel + " isn't connected.");
        }
        return this;
    }

    @Override
    public String name() {
        return "your chat on Telegram";
    }

    @Override
    public Optional<String> refusal(String fileName, long bytes) {
        return bytes > LARGEST ? Optional.of(fileName + " is too big.") : Optional.empty();
    }

    @Override
    public void send(String markdown) {
        if (markdown.contains(REJECTED)) {
            throw new RowbotException("Telegram rejected it.");
        }
        received.add(markdown);
    }

    @Override
    public void send(Path file) {
        send(file.getFileName() + ": " + new String(new LocalDisk().read(file, LARGEST), UTF_8));
    }
}
