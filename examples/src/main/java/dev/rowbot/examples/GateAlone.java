package dev.rowbot.examples;

import dev.rowbot.domain.conversation.Step;
import dev.rowbot.engine.Gate;
import dev.rowbot.engine.Rowbot;

/** The gate in front of a loop of your own: no model and no turn. */
public final class GateAlone {
    private GateAlone() {}

    public static void main(String[] args) {
        System.out.println(refund((order, cents, key) -> "Refunded " + order).output());
    }

    public static Step refund(Refunds.Payments payments) {
        try (Rowbot bot = Rowbot.builder().tool(Refunds.tool(payments)).build()) {
            Gate gate = bot.conversation().gate();
            Step step = gate.submit("refund_order", "{\"order\": \"A-17\", \"cents\": 500}");
            bot.approvals().waiting().forEach(card -> bot.approvals().approve(card.id(), "support desk"));
            return gate.complete(step.id());
        }
    }
}
