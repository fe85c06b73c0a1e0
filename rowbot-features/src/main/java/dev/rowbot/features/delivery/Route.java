package dev.rowbot.features.delivery;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Sizes;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.ports.delivery.Delivery;
import dev.rowbot.ports.delivery.Delivery.Recipient;
import dev.rowbot.ports.file.FileInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where files are to go, and whether they can.
 *
 * @param chat null for the owner's devices, and for an app that cannot be reached
 * @param obstacle why they cannot go, or null if they can
 */
record Route(
        String name, @Nullable Recipient chat, @Nullable String obstacle) {
    static Route to(String to, List<FileInfo> files, Delivery apps, Map<String, String> attributes) {
        if (to.equals(SendTools.DEVICES)) {
            return new Route("your devices", null, tooBigForDevices(files).orElse(null));
        }
        try {
            Recipient chat = apps.recipient(to, attributes);
            Optional<String> refusal = files.stream()
                    .flatMap(file -> chat.refusal(file.name(), file.size()).stream())
                    .findFirst();
            return new Route(chat.name(), chat, refusal.orElse(null));
        } catch (RowbotException e) {
            return new Route(Texts.shortened(to, 40), null, e.getMessage());
        }
    }

    static Optional<String> tooBigForDevices(List<FileInfo> files) {
        return files.stream()
                .filter(file -> file.size() > SentFiles.LARGEST)
                .map(file -> file.name() + " (" + Sizes.brief(file.size()) + ") is too big: a file can be up to "
                        + Sizes.brief(SentFiles.LARGEST) + ".")
                .findFirst();
    }
}
