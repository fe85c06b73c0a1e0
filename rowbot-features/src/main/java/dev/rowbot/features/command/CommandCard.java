package dev.rowbot.features.command;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.bash.Word;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.features.policy.Judgement;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.process.ShellCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Describes a command for the gate, the card and the reviewer. */
final class CommandCard {
    private static final int SUMMARY = 200;

    private CommandCard() {}

    static Action of(
            ShellCommand command, boolean background, Judgement judgement, Processes processes, boolean required) {
        List<Impact> impacts = new ArrayList<>(judgement.impacts());
        List<Part> parts = new ArrayList<>(List.of(Part.code(command.text()), Part.text("In " + command.folder())));
        new TreeMap<>(command.variables()).forEach((name, value) -> parts.add(Part.code(name + "=" + value)));
        judgement.reasons().forEach(reason -> parts.add(Part.text(reason)));

        boolean leaves = Confinements.leaves(judgement);
        Optional<String> unconfined = leaves
                ? Optional.of(Judgement.NEEDS_SUDO)
                : processes.whyUnconfined().map(why -> "It cannot be confined: " + why);
        if (unconfined.isPresent() && required) {
            impacts.add(Impact.of(Effect.RUN, Target.NONE)
                    .forbidden(unconfined.get() + " The setting shell.confinement requires that it is."));
        }
        if (unconfined.isPresent() && !judgement.isReadOnly() && !leaves) {
            parts.add(Part.warning(unconfined.get()));
        }
        if (!judgement.allowRules().isEmpty()) {
            String rules = judgement.allowRules().stream().map(Word::quote).collect(Collectors.joining(" "));
            parts.add(Part.hint("To allow this from now on: rowbot rules allow " + rules));
        }
        String title = background ? "Start a background process?" : "Run a command?";
        return Action.of(impacts, summary(command.text()))
                .titled(title)
                .showing(parts)
                .assuming(command.folder().toString());
    }

    private static String summary(String command) {
        String text = command.strip();
        int lineEnd = text.indexOf('\n');
        return Texts.shortened(lineEnd < 0 ? text : text.substring(0, lineEnd) + " …", SUMMARY);
    }
}
