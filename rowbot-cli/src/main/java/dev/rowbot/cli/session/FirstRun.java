package dev.rowbot.cli.session;

import dev.rowbot.adapters.models.Providers;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.screen.Screen;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.cli.view.Ink;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.model.Message;
import dev.rowbot.domain.model.ModelRequest;
import dev.rowbot.ports.model.Model;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.time.StopSignal;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;

/** Guides a new user to a model that works, and saves the choice. */
final class FirstRun {
    private static final int MODELS_PER_PROVIDER = 6;
    private static final List<String> KEYS = Providers.CHOICES.stream()
            .map(Providers.Choice::keyVariable)
            .filter(variable -> !variable.isEmpty())
            .toList();

    private final ModelChoice choice;
    private final Settings settings;
    private final Provider<Secrets> secrets;
    private final Screen screen;

    @Inject
    FirstRun(ModelChoice choice, Settings settings, Provider<Secrets> secrets, Screen screen) {
        this.choice = choice;
        this.settings = settings;
        this.secrets = secrets;
        this.screen = screen;
    }

    /** Returns false if the user leaves without one. */
    boolean chooseModel() {
        try (Terminal terminal = screen.openTerminal()) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .variable(LineReader.DISABLE_HISTORY, true)
                    .build();
            say(Ink.STRONG, "Welcome to rowbot. First, choose a model.");
            askUntilSaved(reader);
            say(Ink.PLAIN, "Type what you want done. @ attaches a file, and /help lists the rest.");
            return true;
        } catch (UserInterruptException | EndOfFileException | IOException e) {
            say(Ink.FAINT, "No model was chosen. 'rowbot demo' needs none.");
            return false;
        }
    }

    private void askUntilSaved(LineReader reader) {
        List<String> models = showMenu();
        while (true) {
            String typed = reader.readLine("Number, or provider:name" + (models.isEmpty() ? "" : " [1]") + ": ")
                    .strip();
            try {
                if (typed.isEmpty() && models.isEmpty()) {
                    continue;
                }
                if (!typed.matches("\\d*")) {
                    save(typed);
                    return;
                }
                int at = typed.isEmpty()
                        ? 0
                        : Setting.number("", 1, 1, models.size() + KEYS.size(), "")
                                        .reader()
                                        .apply(typed)
                                - 1;
                if (at < models.size()) {
                    save(models.get(at));
                    return;
                }
                String variable = KEYS.get(at - models.size());
                String key = reader.readLine(variable + " (hidden): ", '*').strip();
                if (!key.isEmpty()) {
                    secrets.get().put(variable, key);
                    models = showMenu();
                }
            } catch (RowbotException e) {
                screen.print(lines -> lines.blank()
                        .text(Ink.BAD.on(String.valueOf(e.getMessage())))
                        .blank());
            }
        }
    }

    /** Lists the models that are on offer and then the keys, and returns the models. */
    private List<String> showMenu() {
        List<String> models = choice.offered().stream()
                .collect(Collectors.groupingBy(name -> name.split(":", 2)[0], LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(names -> names.stream().limit(MODELS_PER_PROVIDER))
                .toList();
        if (models.isEmpty()) {
            say(
                    Ink.PLAIN,
                    "No key is set, and no Ollama with a model is running. To look around without one, press Ctrl+D and run 'rowbot demo'.");
        }
        screen.print(lines -> {
            lines.blank();
            for (int at = 0; at < models.size() + KEYS.size(); at++) {
                String entry = at < models.size() ? models.get(at) : "Enter your " + KEYS.get(at - models.size());
                lines.text(Ink.join(Ink.ACCENT.on(String.format("%3d  ", at + 1)), Ink.PLAIN.on(entry)));
            }
            lines.blank();
        });
        return models;
    }

    private void save(String name) {
        Model model = choice.named(name);
        say(Ink.FAINT, "Checking " + name + "…");
        var hello = new ModelRequest(
                "Reply with one word.",
                List.of(),
                List.of(Message.User.of("Are you there?")),
                ModelRequest.Effort.LOWEST);
        model.reply(hello, text -> {}, new StopSignal());
        settings.set(ModelChoice.SETTING, name);
        screen.print(lines -> lines.text(Ink.GOOD.on("✓ It answers, and is saved as your model.")));
    }

    private void say(Ink ink, String words) {
        screen.print(lines -> lines.blank().text(ink.on(words)));
    }
}
