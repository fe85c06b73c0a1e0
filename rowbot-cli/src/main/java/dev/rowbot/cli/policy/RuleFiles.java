package dev.rowbot.cli.policy;

import dev.rowbot.adapters.files.setting.SharedFile;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.Rule;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.domain.place.Places;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.policy.CommandPolicy;
import dev.rowbot.features.rule.RuleLine;
import dev.rowbot.features.rule.Rules;
import dev.rowbot.features.rule.TrustedFolders;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The user's rules file and a folder's own. They are read for each decision, so a change holds at once. */
@Singleton
final class RuleFiles {
    private final Provider<CommandPolicy> policy;
    private final Provider<TrustedFolders> trust;
    private final Path own;
    private final Path home;
    private final Map<Path, Parsed> parsed = new ConcurrentHashMap<>();

    private record Parsed(String text, Path workspace, List<Rule> rules) {}

    /** A rule with its file. */
    record Listed(RuleLine rule, boolean ofFolder, Path file, boolean inForce) {}

    @Inject
    RuleFiles(Provider<CommandPolicy> policy, Provider<TrustedFolders> trust, Folders folders, Invocation invocation) {
        this.policy = policy;
        this.trust = trust;
        this.own = folders.data().resolve("rules");
        this.home = invocation.home();
    }

    Path own() {
        return own;
    }

    List<Rule> inForce(Setup setup) {
        Path workspace = setup.workspace() == null ? home.resolve(Places.FOLDER_FILES) : Path.of(setup.workspace());
        List<Rule> rules = new ArrayList<>(read(own, workspace));
        if (hasOwnRules(workspace)) {
            TrustedFolders.State state = trust.get().state(workspace, setup.options());
            if (state != TrustedFolders.State.UNTRUSTED) {
                read(workspace.resolve(TrustedFolders.RULES), workspace).stream()
                        .filter(rule -> holds(rule.kind(), state))
                        .forEach(rules::add);
            }
        }
        if (Json.read(setup.options().getOrDefault(PolicyFeature.ALLOW.name(), "[]")) instanceof List<?> allowed) {
            allowed.forEach(text -> rules.addAll(
                    reader(workspace).readAll("allow " + String.valueOf(text).replace('\n', ' '), "--allow")));
        }
        return rules;
    }

    /** Lists the rules of both files, and reports each line that is no rule. */
    List<Listed> list(Path workspace, Consumer<String> faults) {
        List<Listed> all = new ArrayList<>();
        lines(own, faults).forEach(rule -> all.add(new Listed(rule, false, own, true)));
        if (hasOwnRules(workspace)) {
            Path file = workspace.resolve(TrustedFolders.RULES);
            TrustedFolders.State state = trust.get().state(workspace, Map.of());
            lines(file, faults).forEach(rule -> all.add(new Listed(rule, true, file, holds(rule.kind(), state))));
        }
        return all;
    }

    /** Refuses a rule that cannot be read. */
    void check(RuleLine rule) {
        try {
            reader(home).read(rule);
        } catch (RowbotException e) {
            throw new UsageException(e.getMessage());
        }
    }

    // When trust lapses, what the folder forbade must not become allowed.
    private static boolean holds(Rule.Kind kind, TrustedFolders.State state) {
        return state == TrustedFolders.State.TRUSTED
                || (state == TrustedFolders.State.LAPSED && kind != Rule.Kind.ALLOW);
    }

    private boolean hasOwnRules(Path workspace) {
        Path file = workspace.resolve(TrustedFolders.RULES);
        return !file.equals(own) && Files.isRegularFile(file);
    }

    private List<Rule> read(Path file, Path workspace) {
        try {
            String text = Files.notExists(file) ? "" : new SharedFile(file).read();
            if (text.isEmpty()) {
                return List.of();
            }
            Parsed known = parsed.get(file);
            if (known == null
                    || !known.text().equals(text)
                    || !known.workspace().equals(workspace)) {
                known = new Parsed(text, workspace, reader(workspace).readAll(text, file.toString()));
                parsed.put(file, known);
            }
            return known.rules();
        } catch (RowbotException e) {
            return List.of(Rules.askAboutEverything(e.getMessage()));
        }
    }

    private List<RuleLine> lines(Path file, Consumer<String> faults) {
        List<RuleLine> rules = new ArrayList<>();
        List<String> lines = new SharedFile(file).read().lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            try {
                RuleLine.read(lines.get(at)).ifPresent(rule -> {
                    check(rule);
                    rules.add(rule);
                });
            } catch (RowbotException e) {
                faults.accept(file + ", line " + (at + 1) + ": " + e.getMessage()
                        + " Until it is mended, every action asks.");
            }
        }
        return rules;
    }

    private Rules reader(Path workspace) {
        return new Rules(policy.get(), home, workspace);
    }
}
