package dev.rowbot.cli.session;

import static java.util.Objects.requireNonNull;

import com.google.inject.Injector;
import dev.rowbot.cli.feature.CurrentConversation;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.domain.agent.Profile;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.engine.Conversation;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/** The line under the prompt. {@link #refresh} may be slow, so it runs apart from the drawing. */
final class StatusLine {
    private static final int COMMANDS_SHOWN = 4;

    private final List<Feature> features;
    private final CurrentConversation current;
    private final SlashCommands slashes;
    private final Injector injector;
    private volatile AttributedString level = AttributedString.EMPTY;
    private volatile AttributedString rest = AttributedString.EMPTY;

    @Inject
    StatusLine(List<Feature> features, CurrentConversation current, SlashCommands slashes, Injector injector) {
        this.features = features;
        this.current = current;
        this.slashes = slashes;
        this.injector = injector;
    }

    /** What a conversation opens with. */
    static Block heading(Conversation conversation, Path home) {
        Path workspace = Path.of(requireNonNull(conversation.setup().workspace()));
        String place = workspace.startsWith(home)
                ? Path.of("~").resolve(home.relativize(workspace)).toString()
                : workspace.toString();
        return lines -> lines.blank()
                .text(Ink.join(
                        Ink.STRONG.on("rowbot"),
                        Ink.FAINT.on(" in " + place + " · " + conversation.id() + " · /help")));
    }

    void refresh() {
        Conversation conversation = current.get().orElseThrow();
        ApprovalLevel inForce = conversation.level();
        Setup setup = conversation.setup();
        level = (inForce == ApprovalLevel.HANDS_OFF ? Ink.WARNING : Ink.ACCENT).on(inForce.label());
        Stream<String> own = Stream.of(
                String.valueOf(setup.model()),
                setup.profile().name().equals(Profile.DEFAULT.name())
                        ? ""
                        : "profile " + setup.profile().name(),
                Math.round(conversation.contextUsed() * 100) + "% of context");
        rest = Ink.FAINT.on(Stream.concat(own, features.stream().map(feature -> feature.status(conversation, injector)))
                .filter(words -> !words.isEmpty())
                .map(" · "::concat)
                .collect(Collectors.joining()));
    }

    /** The status, or while a command's name is being typed, the commands that it could be. */
    Block under(String draft, int approvalsWaiting) {
        List<Slash> matching = draft.startsWith("/") ? slashes.startingWith(draft) : List.of();
        String waiting = approvalsWaiting == 0
                ? ""
                : approvalsWaiting == 1
                        ? " · 1 approval is waiting"
                        : " · " + approvalsWaiting + " approvals are waiting";
        return lines -> lines.beside(Ink.PLAIN.on("  "), inner -> {
            if (matching.isEmpty()) {
                inner.text(Ink.join(level, Ink.WARNING.on(waiting), rest));
            } else if (matching.size() > COMMANDS_SHOWN) {
                inner.text(Ink.FAINT.on(
                        matching.stream().map(slash -> "/" + slash.name()).collect(Collectors.joining(" "))));
            } else {
                matching.forEach(slash -> inner.single(Ink.join(
                        Ink.ACCENT.on(String.format("/%-11s", slash.name())), Ink.FAINT.on(slash.description()))));
            }
        });
    }
}
