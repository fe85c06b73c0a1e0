package dev.rowbot.adapters.mcp;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.domain.text.Texts;
import io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** Turns the SDK's chains of exceptions into a sentence with the cause and the next step. */
final class Faults {
    private static final int LONGEST = 400;

    private Faults() {}

    static RowbotException explain(String app, Throwable fault, Duration limit) {
        Throwable deepest = fault;
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof RowbotException known) {
                return known;
            }
            if (cause instanceof TimeoutException) {
                return new RowbotException("It did not answer within " + Durations.brief(limit) + ".", fault);
            }
            if (cause instanceof ConnectException) {
                return new RowbotException("Nothing answers at its address. Check that it is running.", fault);
            }
            if (cause instanceof McpHttpClientTransportAuthorizationException refusal) {
                String challenge = refusal.getResponseInfo()
                        .headers()
                        .firstValue("WWW-Authenticate")
                        .orElse("");
                return new RowbotException(
                        "It turned rowbot away with HTTP "
                                + refusal.getResponseInfo().statusCode()
                                + ". Check its headers, or sign in: rowbot apps sign-in " + app
                                + OAuthService.parameter(challenge, "scope")
                                        .map(scope -> " --scope '" + scope + "'")
                                        .orElse(""),
                        fault);
            }
            deepest = cause.getMessage() == null ? deepest : cause;
        }
        return new RowbotException(
                "The exchange with it failed: " + Texts.shortened(String.valueOf(deepest.getMessage()), LONGEST),
                fault);
    }
}
