package dev.rowbot.cli.turn;

import com.google.common.base.Suppliers;
import com.google.inject.Injector;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.feature.Interactive;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.feature.TurnOption;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.domain.agent.Budget;
import dev.rowbot.domain.conversation.ConversationSummary;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.domain.text.Durations;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.TypedTurn;
import dev.rowbot.ports.store.ConversationStore;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens conversations with the set-up that the options call for. */
public final class Opening {
    public static final TurnOption MODEL = TurnOption.valued(
            "model",
            "PROVIDER:NAME",
            "The model. Default: the model setting, else a provider whose key is set, else a local Ollama.");
    private static final TurnOption MAX_STEPS = TurnOption.valued(
                    "max-steps", "N", "The most model responses in a turn. Default: 90.")
            .readBy(text -> count(text, Integer.MAX_VALUE));
    private static final TurnOption MAX_TOKENS = TurnOption.valued(
                    "max-tokens", "N", "The most tokens that a turn may spend.")
            .readBy(text -> count(text, Long.MAX_VALUE));
    private static final TurnOption MAX_TIME = TurnOption.valued(
                    "max-time", "DURATION", "The longest that a turn may work, such as 90s or 10m.")
            .readBy(Opening::time);
    static final List<TurnOption> OPTIONS = List.of(MODEL, TurnOptions.WORKSPACE, MAX_STEPS, MAX_TOKENS, MAX_TIME);

    private final TurnOptions options;
    private final Injector injector;

    @Inject
    Opening(TurnOptions options, Injector injector) {
        this.options = options;
        this.injector = injector;
    }

    /** Opens the conversation with this id, or starts one. An id of the kind that rowbot makes up must exist. */
    public Conversation open(@Nullable String id) {
        Path workspace = options.workspace();
        if (!Files.isDirectory(workspace)) {
            throw new UsageException("The workspace " + workspace + " is not a folder. Create it, or choose another.");
        }
        options.set(TurnOptions.WORKSPACE, List.of(workspace.toString()));
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        if (id == null) {
            return adjusted(rowbot.conversation());
        }
        return adjusted(id.startsWith("c_") ? rowbot.conversations().require(id) : rowbot.conversation(id));
    }

    /** Opens a conversation with the options of its latest turn, except where others were typed. */
    public Conversation reopen(String id) {
        // Features read the options while the engine is built, so this cannot ask the engine.
        injector.getInstance(Store.class).conversations().read(id, 0).stream()
                .flatMap(entry -> setupOf(entry.event()).stream())
                .reduce((earlier, later) -> later)
                .ifPresent(this::remember);
        return adjusted(injector.getInstance(Rowbot.class).conversations().require(id));
    }

    /** Whether a conversation last worked in the folder in play. */
    public boolean isHere(ConversationSummary summary) {
        return summary.workspace() != null && isSameFolder(options.workspace(), Path.of(summary.workspace()));
    }

    /** Removes a conversation that was opened and never used. */
    public boolean discardIfUnused(Conversation conversation) {
        Rowbot rowbot = injector.getInstance(Rowbot.class);
        ConversationStore stored = rowbot.store().conversations();
        boolean unused = stored.find(conversation.id()).isPresent()
                && conversation.lastSetup().isEmpty()
                && conversation.steps().isEmpty()
                && !stored.isLeased(conversation.id())
                && stored.inbox(conversation.id()).stream()
                        .noneMatch(mail -> mail.event() instanceof Event.MessageAdded);
        if (unused) {
            rowbot.conversations().delete(conversation.id());
        }
        return unused;
    }

    private static Optional<Setup> setupOf(Event event) {
        if (event instanceof Event.TurnStarted started) {
            return Optional.of(started.setup());
        }
        return event instanceof Event.TurnResumed resumed ? Optional.of(resumed.setup()) : Optional.empty();
    }

    private void remember(Setup setup) {
        Map<String, String> earlier = new HashMap<>(setup.options());
        // A resumed turn has these already, and a new one must not inherit them.
        earlier.remove(Interactive.OPTION);
        earlier.remove(TypedTurn.SCHEMA);
        if (setup.model() != null) {
            earlier.put(MODEL.name(), setup.model());
        }
        if (setup.workspace() != null) {
            if (options.value(TurnOptions.WORKSPACE).isPresent()
                    && !isSameFolder(options.workspace(), Path.of(setup.workspace()))) {
                throw new UsageException(
                        "This turn works in " + setup.workspace() + ", and cannot move. Leave out --workspace.");
            }
            earlier.put(TurnOptions.WORKSPACE.name(), setup.workspace());
        }
        options.remember(earlier);
    }

    /** The change applies to a resumed turn too, so it leaves alone whatever no option names. */
    private Conversation adjusted(Conversation conversation) {
        Setup fresh = conversation.setup();
        Supplier<String> usualModel =
                Suppliers.memoize(() -> injector.getInstance(ModelChoice.class).usual());
        return conversation.using(setup -> {
            boolean sameProfile = !options.all().containsKey("profile")
                    || options.all().get("profile").equals(setup.options().get("profile"));
            Setup changed = sameProfile ? setup : setup.withProfile(fresh.profile());
            for (var option : options.all().entrySet()) {
                changed = changed.withOption(option.getKey(), option.getValue());
            }
            String model = options.value(MODEL).orElse(changed.model());
            return changed.withModel(model == null ? usualModel.get() : model).withBudget(limited(changed.budget()));
        });
    }

    private Budget limited(Budget budget) {
        return new Budget(
                options.value(MAX_STEPS).map(Integer::valueOf).orElse(budget.steps()),
                options.value(MAX_TOKENS).map(Long::valueOf).orElse(budget.tokens()),
                options.value(MAX_TIME).map(Durations::parse).orElse(budget.time()));
    }

    private static boolean isSameFolder(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }

    private static String count(String text, long most) {
        Setting.wholeNumber(text, 1, most);
        return text;
    }

    private static String time(String text) {
        String time = text.matches("\\d+") ? text + "s" : text;
        Durations.parse(time);
        return time;
    }
}
