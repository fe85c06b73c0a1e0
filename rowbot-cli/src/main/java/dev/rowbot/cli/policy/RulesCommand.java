package dev.rowbot.cli.policy;

import static java.util.Objects.requireNonNull;

import dev.rowbot.adapters.files.setting.OwnerOnly;
import dev.rowbot.adapters.files.setting.SharedFile;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.console.Table;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.Rule;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.rule.RuleLine;
import dev.rowbot.features.rule.TrustedFolders;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List and change the rules that allow, ask about or deny actions.",
        footer = {
            "%nA rule names a command, or starts with path:, read:, write:, tool:, app: or site:.",
            "The strictest match wins. None lifts a hard limit or Block.",
            "%nExamples:",
            "  rowbot rules allow 'mvn test'",
            "  rowbot rules allow --folder 'write:docs/**'",
            "  rowbot rules ask 'git push'",
            "  rowbot rules deny site:pastebin.com",
            "  rowbot rules remove 'git push'"
        })
final class RulesCommand {
    private final Provider<RuleFiles> files;
    private final Provider<TrustedFolders> trust;
    private final TurnOptions options;
    private final Console console;

    @Inject
    RulesCommand(Provider<RuleFiles> files, Provider<TrustedFolders> trust, TurnOptions options, Console console) {
        this.files = files;
        this.trust = trust;
        this.options = options;
        this.console = console;
    }

    /** The rules that a subcommand is given. */
    static final class Given {
        @Parameters(paramLabel = "RULE", description = "Quote it if it has options or wildcards.")
        List<String> words = new ArrayList<>();

        @Option(
                names = {"--folder", "--project"},
                description = "Use this folder's .rowbot/rules in place of your own.")
        boolean ofFolder;

        @Option(names = "--command", hidden = true)
        List<String> commands = new ArrayList<>();

        @Option(names = "--path", hidden = true)
        List<String> paths = new ArrayList<>();

        @Option(names = "--tool", hidden = true)
        List<String> tools = new ArrayList<>();

        @Option(names = "--site", hidden = true)
        List<String> sites = new ArrayList<>();

        /** {@code 'mvn test' write:out.log} is two rules, and {@code mvn test} one. */
        List<String> rules() {
            boolean several = words.stream().allMatch(word -> word.matches("(?s).*[\\s:(].*"));
            List<String> rules = new ArrayList<>(several ? words : List.of(String.join(" ", words)));
            commands.forEach(text -> rules.add("command:" + text));
            paths.forEach(text -> rules.add("path:" + text));
            tools.forEach(text -> rules.add("tool:" + text));
            sites.forEach(text -> rules.add("site:" + text));
            if (rules.isEmpty() || rules.stream().anyMatch(String::isBlank)) {
                throw new UsageException("Name a rule, such as 'mvn test' or 'write:docs/**'.");
            }
            return rules;
        }
    }

    @Command(description = "List your rules and this folder's.")
    void list(@Mixin Output output) {
        output.list(
                files.get().list(options.workspace(), console::note),
                RulesCommand::json,
                new Table<RuleFiles.Listed>("No rules. Add one with: rowbot rules allow 'mvn test'")
                        .column("KIND", listed -> Texts.word(listed.rule().kind()))
                        .column("RULE", listed -> listed.rule().text())
                        .column(
                                "FROM",
                                listed -> !listed.ofFolder()
                                        ? "you"
                                        : "this folder" + (listed.inForce() ? "" : " (off until: rowbot trust)")));
    }

    @Command(description = "Let matching actions run unasked.")
    void allow(@Mixin Given given, @Mixin Output output) {
        add(Rule.Kind.ALLOW, given, output);
    }

    @Command(description = "Ask you about matching actions, at every level and even for reads.")
    void ask(@Mixin Given given, @Mixin Output output) {
        add(Rule.Kind.ASK, given, output);
    }

    @Command(description = "Refuse matching actions at every level.")
    void deny(@Mixin Given given, @Mixin Output output) {
        add(Rule.Kind.DENY, given, output);
    }

    @Command(aliases = "rm", description = "Remove a rule. Put allow, ask or deny before it to remove only that one.")
    void remove(@Mixin Given given, @Mixin Output output) {
        List<String> unwanted = given.rules();
        List<RuleLine> removed = files.get().list(options.workspace(), fault -> {}).stream()
                .filter(listed -> listed.ofFolder() == given.ofFolder)
                .map(RuleFiles.Listed::rule)
                .filter(rule -> unwanted.contains(rule.text()) || unwanted.contains(rule.toString()))
                .toList();
        if (removed.isEmpty()) {
            throw new RowbotException("There is no rule '" + unwanted.get(0)
                    + "'. See `rowbot rules list`; a folder's rule needs --folder.");
        }
        change(given, lines -> lines.removeIf(line -> isAmong(line, removed)));
        report("Removed: ", removed, output);
    }

    private void add(Rule.Kind kind, Given given, Output output) {
        List<RuleLine> rules =
                given.rules().stream().map(text -> new RuleLine(kind, text)).toList();
        rules.forEach(files.get()::check);
        change(
                given,
                lines -> rules.stream()
                        .filter(rule -> lines.stream().noneMatch(line -> isAmong(line, List.of(rule))))
                        .forEach(rule -> lines.add(rule.toString())));
        report("Added: ", rules, output);
    }

    private static boolean isAmong(String line, List<RuleLine> rules) {
        try {
            return RuleLine.read(line).filter(rules::contains).isPresent();
        } catch (RowbotException e) {
            return false;
        }
    }

    private void change(Given given, Consumer<List<String>> edit) {
        Path workspace = options.workspace();
        Path file = given.ofFolder
                ? workspace.resolve(TrustedFolders.RULES)
                : files.get().own();
        boolean trusted = given.ofFolder && trust.get().trusts(workspace, Map.of());
        OwnerOnly.folder(requireNonNull(file.getParent()));
        new SharedFile(file).update(text -> {
            List<String> lines = new ArrayList<>(text.lines().toList());
            edit.accept(lines);
            return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
        });
        if (trusted) {
            // The user's own change is no reason for trust to lapse.
            trust.get().trust(workspace);
        } else if (given.ofFolder) {
            console.note("This folder's rules are off until you run: rowbot trust");
        }
    }

    private static void report(String done, List<RuleLine> rules, Output output) {
        output.result(
                rules.stream()
                        .map(rule -> Json.object("kind", Texts.word(rule.kind()), "rule", rule.text()))
                        .toList(),
                rules.stream().map(rule -> done + rule).collect(Collectors.joining("\n")));
    }

    private static Object json(RuleFiles.Listed listed) {
        return Json.object(
                "kind", Texts.word(listed.rule().kind()),
                "rule", listed.rule().text(),
                "scope", listed.ofFolder() ? "folder" : "user",
                "file", listed.file().toString(),
                "inForce", listed.inForce());
    }
}
