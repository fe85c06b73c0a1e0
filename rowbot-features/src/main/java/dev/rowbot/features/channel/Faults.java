package dev.rowbot.features.channel;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.Rowbot;

/** Words a fault for a chat or a warning, without secrets. */
final class Faults {
    private Faults() {}

    static String words(RuntimeException fault, Rowbot rowbot) {
        return rowbot.mask()
                .mask(fault instanceof RowbotException ? String.valueOf(fault.getMessage()) : fault.toString());
    }
}
