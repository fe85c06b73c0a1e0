package dev.rowbot.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.testkit.RowbotExtension;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SupportServiceTest {
    private final List<String> refunded = new CopyOnWriteArrayList<>();

    @RegisterExtension
    final RowbotExtension bot = RowbotExtension.at(ApprovalLevel.ASK).with(Refunds.tool((order, cents, key) -> {
        refunded.add(order);
        return "Refunded";
    }));

    @Test
    void aRequestSentTwiceIsRefundedOnceAndClosedByTheWorker() {
        bot.model()
                .calls("refund_order", new Refunds.Refund("A-17", 500))
                .says("{\"summary\":\"Refunded\",\"refunded_cents\":500}");
        var closed = new CompletableFuture<SupportService.Resolution>();

        try (var service = new SupportService(bot.rowbot(), (ticket, resolution) -> closed.complete(resolution))) {
            service.handle("ticket-42", "request-1", "Refund A-17");
            Turn waiting =
                    service.handle("ticket-42", "request-1", "Refund A-17").turn();
            bot.rowbot().approvals().approve(waiting.waitingApprovals().get(0).id(), "desk");

            assertThat(closed.join().refundedCents()).isEqualTo(500);
        }
        assertThat(refunded).containsExactly("A-17");
    }
}
