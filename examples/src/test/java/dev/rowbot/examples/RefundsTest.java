package dev.rowbot.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.testkit.RowbotExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How to test a tool of your own, offline. */
class RefundsTest {
    private final List<String> refunded = new ArrayList<>();
    private final Refunds.Payments payments = (order, cents, key) -> {
        refunded.add(order);
        return "Refunded.";
    };

    @RegisterExtension
    final RowbotExtension bot = RowbotExtension.at(ApprovalLevel.AUTO).with(Refunds.tool(payments));

    @Test
    void aReviewerSilentForTenSecondsMeansAsk() {
        bot.model().calls("refund_order", new Refunds.Refund("A-17", 500));
        bot.reviewer().neverAnswers();

        var turn = bot.start("Refund order A-17");
        bot.clock().advanceWhenSet(Duration.ofSeconds(10));

        assertThat(turn.join().waitingApprovals()).hasSize(1);
        assertThat(refunded).isEmpty();
    }
}
