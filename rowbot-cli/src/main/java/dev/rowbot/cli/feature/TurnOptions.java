package dev.rowbot.cli.feature;

import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.json.Json;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The options in force: those that were typed, over those that a resumed turn remembers. Other commands have none. */
@Singleton
public final class TurnOptions {
    public static final TurnOption WORKSPACE =
            TurnOption.valued("workspace", "DIR", "The folder to work in. Default: the current one.");

    private final Map<String, String> values = new ConcurrentHashMap<>();
    private final Set<String> withheld = ConcurrentHashMap.newKeySet();
    private final Invocation invocation;

    @Inject
    TurnOptions(Invocation invocation) {
        this.invocation = invocation;
    }

    public Optional<String> value(TurnOption option) {
        return Optional.ofNullable(values.get(option.name()));
    }

    public boolean isSet(TurnOption flag) {
        return values.containsKey(flag.name());
    }

    /** Every value of a repeating option. */
    public List<String> values(TurnOption option) {
        return value(option).map(Json::read).stream()
                .flatMap(all -> ((List<?>) all).stream())
                .map(String::valueOf)
                .toList();
    }

    /** The absolute folder in play. */
    public Path workspace() {
        return invocation.resolve(value(WORKSPACE).orElse("."));
    }

    /** Checks and takes what was typed for {@code option}. */
    public void set(TurnOption option, List<String> typed) {
        try {
            List<String> read = typed.stream().map(option.reader()).toList();
            values.put(option.name(), option.repeats() ? Json.write(read) : read.get(read.size() - 1));
        } catch (RowbotException e) {
            throw new UsageException("--" + option.name() + ": " + e.getMessage());
        }
    }

    /** Takes an earlier turn's options, except where one was typed. */
    public void remember(Map<String, String> earlier) {
        earlier.forEach((name, value) -> {
            if (!withheld.contains(name)) {
                values.putIfAbsent(name, value);
            }
        });
    }

    /** Keeps {@link #remember} from taking this option. */
    public void withhold(TurnOption option) {
        withheld.add(option.name());
    }

    public Map<String, String> all() {
        return Map.copyOf(values);
    }
}
