package dev.rowbot.examples;

import dev.rowbot.engine.Prompt;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.TypedTurn;
import dev.rowbot.engine.Worker;
import java.util.function.BiConsumer;

/** A node of a service: it takes requests that may be sent twice, and finishes turns that were answered anywhere. */
public final class SupportService implements AutoCloseable {
    /** What every ticket must end with. */
    public record Resolution(String summary, long refundedCents) {}

    private final Rowbot bot;
    private final Worker worker;

    public SupportService(Rowbot bot, BiConsumer<String, Resolution> closeTicket) {
        this.bot = bot;
        this.worker = bot.worker()
                .onTurn(turn -> TypedTurn.of(turn, Resolution.class)
                        .result()
                        .ifPresent(resolution -> closeTicket.accept(turn.conversation(), resolution)))
                .start();
    }

    public TypedTurn<Resolution> handle(String ticket, String requestId, String text) {
        return bot.conversation(ticket).send(Prompt.of(text).once(requestId), Resolution.class);
    }

    @Override
    public void close() {
        worker.close();
    }
}
