package dev.rowbot.adapters.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.model.ModelException;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.tool.Tool;
import dev.rowbot.testkit.RowbotExtension;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TracingTest {
    record Refund(String order) {}

    @RegisterExtension
    static final OpenTelemetryExtension TELEMETRY = OpenTelemetryExtension.create();

    @RegisterExtension
    final RowbotExtension bot = RowbotExtension.at(ApprovalLevel.ASK)
            .with(Tool.named("refund", Refund.class)
                    .description("Refunds an order.")
                    .action(in -> Action.of(Effect.PAY, "Refund " + in.order()))
                    .run((in, call) -> ToolResult.text("Refunded " + in.order())))
            .configured(builder -> builder.listener(new Tracing(TELEMETRY.getOpenTelemetry())));

    private static String attribute(SpanData span, String name) {
        return span.getAttributes().get(AttributeKey.stringKey(name));
    }

    @Test
    void aTurnThatWaitsIsTwoTracesWithTheDecisionAndNoContent() {
        bot.model().calls("refund", new Refund("order-A17")).says("Refunded order-A17");

        bot.approve(bot.send("Refund order-A17"));

        List<SpanData> spans = TELEMETRY.getSpans();
        assertThat(spans)
                .extracting(
                        span -> attribute(span, "gen_ai.operation.name"),
                        span -> attribute(span, "rowbot.status"),
                        span -> attribute(span, "rowbot.approval"))
                .containsExactly(
                        tuple("chat", null, null),
                        tuple("execute_tool", "waiting", "waiting"),
                        tuple("invoke_agent", "waiting", null),
                        tuple("execute_tool", "done", "given"),
                        tuple("chat", null, null),
                        tuple("invoke_agent", "done", null));
        assertThat(spans.get(3).getName()).isEqualTo("execute_tool refund");
        assertThat(spans.subList(3, 5))
                .extracting(SpanData::getParentSpanId)
                .containsOnly(spans.get(5).getSpanId());
        assertThat(spans.toString()).contains("gen_ai.usage.input_tokens").doesNotContain("order-A17");
    }

    @Test
    void aFailedTurnIsAnErrorOfItsType() {
        bot.model().fails(new ModelException(ModelException.Code.CONTEXT_FULL, "Too long."));

        bot.send("Hello");

        assertThat(TELEMETRY.getSpans()).singleElement().satisfies(span -> {
            assertThat(span.getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
            assertThat(attribute(span, "error.type")).isEqualTo("context_full");
        });
    }
}
