package dev.rowbot.cli.run;

import com.google.inject.Injector;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Conversation;
import dev.rowbot.features.workflow.Workflows;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Inject;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Go on with a turn that is waiting or was interrupted.",
        footer = {
            "%nThe turn keeps its options, unless they are given again. Example:",
            "  rowbot approvals approve a_93xq && rowbot resume c_7k2m"
        })
final class ResumeCommand extends TurnCommand {
    @Parameters(paramLabel = "ID", description = "The conversation, or one of its approvals.")
    String id = "";

    @Inject
    ResumeCommand(Injector injector) {
        super(injector);
    }

    @Override
    Turn takeTurn(Optional<ApprovalLevel> level) {
        String named = injector.getInstance(Store.class)
                .approvals()
                .find(id)
                .map(Approval::conversation)
                .orElse(id);
        Conversation conversation = injector.getInstance(Opening.class).reopen(named);
        Optional<String> run = Workflows.runOf(named, conversation.info().attributes());
        if (run.isPresent()) {
            throw new UsageException(
                    id + " belongs to a workflow's run. Go on with: rowbot workflows resume " + run.get());
        }
        return finish(conversation, level, conversation::resume);
    }
}
