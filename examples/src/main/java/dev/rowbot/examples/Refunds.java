package dev.rowbot.examples;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.json.Doc;
import dev.rowbot.engine.tool.Tool;

/** A typed tool of your own. */
public final class Refunds {
    public record Refund(
            @Doc("Order number") String order,
            @Doc("Amount in cents") long cents) {
        public Refund {
            if (cents <= 0) throw new IllegalArgumentException("cents must be positive: " + cents);
        }
    }

    /** Your payment service. The key makes it safe to ask twice. */
    public interface Payments {
        String refund(String order, long cents, String idempotencyKey);
    }

    private Refunds() {}

    public static Tool<Refund> tool(Payments payments) {
        return Tool.named("refund_order", Refund.class)
                .description("Returns money to the customer who paid for an order.")
                .action(in -> Action.of(Effect.PAY, "Refund " + in.cents() + " cents on " + in.order()))
                .run((in, call) -> ToolResult.text(payments.refund(in.order(), in.cents(), call.callId())));
    }
}
