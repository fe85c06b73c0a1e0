package dev.rowbot.features.policy;

import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.bash.Statement;
import dev.rowbot.domain.bash.Statement.Command;
import dev.rowbot.domain.bash.Statement.Definition;
import dev.rowbot.domain.list.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The functions that a script defines. Each is judged for any arguments, and again at each call. */
final class Functions {
    private final Walk walk;
    private final Map<String, Statement> bodies = new HashMap<>();
    private final Set<String> calling = new HashSet<>();

    Functions(Walk walk) {
        this.walk = walk;
    }

    void define(Definition definition) {
        walk.findings.effect(
                Effect.RUN,
                Spelling.of(List.of(Value.of("function"), Value.of(definition.name()))),
                "Defines a function, " + definition.name() + ".");
        bodies.put(definition.name(), definition.body());
        walk.apart(Value.UNKNOWN, () -> {
            call(definition.name(), List.of(Value.UNKNOWN.several()));
            return Value.NOTHING;
        });
    }

    /** Follows a call, if the script has a function of that name. */
    void call(String name, List<Value> arguments) {
        Statement body = bodies.get(name);
        if (body != null && walk.mayRepeat(10) && calling.add(name)) {
            Scope before = walk.scope;
            walk.scope = before.withArguments(Lists.concat(List.of(before.get("0")), arguments));
            walk.run(body);
            walk.scope = before.or(walk.withJumps());
            calling.remove(name);
        }
    }

    /** Blocks a function that starts itself in a new process. */
    void watchForForks(Statement forked) {
        if (forked instanceof Command call
                && call.words().size() == 1
                && calling.contains(call.words().get(0).bareStart())) {
            walk.findings.forkBomb();
        }
    }
}
