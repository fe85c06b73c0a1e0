package dev.rowbot.cli.run;

import dev.rowbot.cli.console.Invocation;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.engine.Approvals;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --on-ask} option. */
public final class OnAskOption {
    private enum Choice {
        EXIT,
        WAIT,
        DENY
    }

    private final Invocation invocation;

    @Option(
            names = "--on-ask",
            paramLabel = "exit|wait|deny",
            description =
                    "For an approval: exit with status 3, wait for an answer from elsewhere, or deny it and go on. Default: ask on the terminal, and exit without one.")
    @Nullable
    Choice typed;

    @Inject
    OnAskOption(Invocation invocation) {
        this.invocation = invocation;
    }

    public OnAsk chosen() {
        if (typed != null) {
            return OnAsk.valueOf(typed.name());
        }
        return invocation.inputIsTerminal() ? OnAsk.ASK : OnAsk.EXIT;
    }

    /** Does what {@link OnAsk#DENY} stands for. */
    public static void deny(Approval card, Approvals approvals) {
        approvals.deny(card.id(), "--on-ask deny", "Nobody is there to approve it in this run.");
    }
}
