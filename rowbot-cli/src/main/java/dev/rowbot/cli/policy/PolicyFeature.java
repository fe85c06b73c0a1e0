package dev.rowbot.cli.policy;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.domain.approval.Rule;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.command.ShellTools;
import dev.rowbot.features.policy.CommandPolicy;
import dev.rowbot.features.rule.RuleLine;
import dev.rowbot.features.rule.TrustedFolders;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.trust.Trust;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** {@code rowbot policy}, {@code rules} and {@code trust}, with {@code --allow} and {@code --trust}. */
public final class PolicyFeature extends Feature {
    static final TurnOption ALLOW = TurnOption.valued(
                    "allow", "RULE", "Let this run unasked, such as 'mvn test' or write:docs/**. Repeat it for more.")
            .repeating()
            .permitting();
    static final TurnOption TRUST = TurnOption.flag(
                    TrustedFolders.OPTION, "Load the folder's own servers, rules, profiles and skills, for this run.")
            .permitting();

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("policy", PolicyCommand.class, "rules", RulesCommand.class, "trust", TrustCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                Slash.of("rules", "List and change allow, ask and deny rules", RulesCommand.class),
                Slash.of("trust", "Trust this folder's own rowbot files", TrustCommand.class));
    }

    @Override
    public List<TurnOption> options() {
        return List.of(ALLOW, TRUST);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        if (options.value(TRUST).filter("true"::equals).isPresent()) {
            // The turn remembers what was trusted, so that files which change before it resumes are not.
            options.set(TRUST, List.of(TrustedFolders.fingerprint(options.workspace())));
        }
        Provider<RuleFiles> files = injector.getProvider(RuleFiles.class);
        options.values(ALLOW)
                .forEach(rule -> files.get()
                        .check(new RuleLine(Rule.Kind.ALLOW, rule.isBlank() ? "command:" : rule.replace('\n', ' '))));
        builder.rules(setup -> files.get().inForce(setup));
    }

    @Override
    public List<Check> checks(Injector injector) {
        Path workspace = injector.getInstance(TurnOptions.class).workspace();
        List<Check> checks = new ArrayList<>();
        injector.getInstance(RuleFiles.class).list(workspace, fault -> checks.add(Check.failed("rules", fault)));
        if (injector.getInstance(TrustedFolders.class).state(workspace, Map.of()) == TrustedFolders.State.LAPSED) {
            checks.add(
                    Check.warning(
                            "trust",
                            "This folder's servers or rules changed since you trusted it. Look at them, then run: rowbot trust"));
        }
        return checks;
    }

    @Provides
    CommandPolicy policy(ShellTools tools) {
        return tools.policy();
    }

    @Provides
    @Singleton
    TrustedFolders trustedFolders(Provider<Store> store) {
        return new TrustedFolders(() -> store.get().shelf("trust"));
    }

    @Provides
    Trust trust(TrustedFolders folders) {
        return folders;
    }
}
