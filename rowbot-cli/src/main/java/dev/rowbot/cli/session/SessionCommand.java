package dev.rowbot.cli.session;

import com.google.inject.Injector;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.feature.TakesTurns;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.cli.turn.LevelOption;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.ports.store.ConversationStore;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        header = "rowbot lets an AI model act while you stay in control.",
        description = "Without a command, opens an interactive conversation in this folder.",
        synopsisSubcommandLabel = "[COMMAND]",
        footer = {
            "%nExamples:",
            "  rowbot demo                      a tour that needs no key",
            "  rowbot --continue                reopen the last conversation here",
            "  rowbot run \"Fix the failing test\"",
            "  rowbot approvals                 what is waiting for you",
            "%nrowbot COMMAND --help explains a command, and rowbot --version names the version."
        })
final class SessionCommand implements Callable<Integer>, TakesTurns {
    private final List<Feature> features;
    private final Injector injector;

    @Mixin
    private final LevelOption approvals;

    @Option(
            names = {"-c", "--continue"},
            description = "Reopen the last conversation in this folder.")
    boolean last;

    @Option(names = "--conversation", paramLabel = "ID", description = "Reopen this conversation.")
    @Nullable
    String id;

    @Option(names = "--attach", paramLabel = "FILE", description = "Attach a file or a picture to the first message.")
    List<Path> attachments = new ArrayList<>();

    @Inject
    SessionCommand(List<Feature> features, Injector injector, LevelOption approvals) {
        this.features = features;
        this.injector = injector;
        this.approvals = approvals;
    }

    @Override
    public Integer call() {
        Optional<ApprovalLevel> level = approvals.level();
        if (last && id != null) {
            throw new UsageException("Give --continue or --conversation, not both.");
        }
        Session session = injector.getInstance(Session.class);
        attachments.forEach(session::attach);
        ConversationStore stored = injector.getInstance(Store.class).conversations();
        String wanted = last ? lastHere(stored) : id;
        Opening opening = injector.getInstance(Opening.class);
        if (wanted != null && stored.find(wanted).isPresent()) {
            features.stream()
                    .flatMap(feature -> feature.options().stream())
                    .filter(TurnOption::permits)
                    .forEach(injector.getInstance(TurnOptions.class)::withhold);
            return session.run(opening.reopen(wanted), level, List.of());
        }
        if (needsGuide() && !injector.getInstance(FirstRun.class).chooseModel()) {
            return ExitStatus.INTERRUPTED;
        }
        return session.run(opening.open(wanted), level, List.of());
    }

    private boolean needsGuide() {
        return injector.getInstance(Invocation.class).inputIsTerminal()
                && injector.getInstance(TurnOptions.class).value(Opening.MODEL).isEmpty()
                && injector.getInstance(Settings.class).get(ModelChoice.SETTING).isEmpty();
    }

    private String lastHere(ConversationStore stored) {
        Opening opening = injector.getInstance(Opening.class);
        return stored.list().stream()
                .filter(opening::isHere)
                .findFirst()
                .orElseThrow(() ->
                        new RowbotException("There is no conversation in this folder yet. Start one with: rowbot"))
                .info()
                .id();
    }
}
