package dev.rowbot.features.policy;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.bash.Redirect;
import dev.rowbot.domain.bash.Statement;
import dev.rowbot.domain.bash.Statement.Chain;
import dev.rowbot.domain.bash.Statement.Command;
import dev.rowbot.domain.bash.Statement.Definition;
import dev.rowbot.domain.bash.Statement.ForEach;
import dev.rowbot.domain.bash.Statement.Loop;
import dev.rowbot.domain.bash.Statement.Maybe;
import dev.rowbot.domain.bash.Statement.Pipeline;
import dev.rowbot.domain.bash.Statement.Redirected;
import dev.rowbot.domain.bash.Statement.Sequence;
import dev.rowbot.domain.bash.Statement.Subshell;
import dev.rowbot.domain.bash.Statement.Unclear;
import dev.rowbot.domain.place.Places;
import dev.rowbot.ports.bash.BashParser;
import java.nio.file.InvalidPathException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over a script, along every way that it could take. Visiting a statement returns what it may print. */
final class Walk implements Statement.Visitor<Value> {
    private static final int MAX_DEPTH = 400;
    private static final int MAX_REPEATS = 3_000;
    private static final int CHARACTERS_PER_REPEAT = 40;
    private static final int MAX_UNROLLED = 20;

    final Findings findings;
    final Programs programs;
    final Places places;
    final Disk disk;
    final Locator locator;
    final Reads reads;
    final Changes changes;
    final Expander expander = new Expander(this);
    final Functions functions = new Functions(this);

    Scope scope;
    /** The state if the last command failed, where that differs, as after a {@code cd} to a missing folder. */
    @Nullable
    Scope onFailure;
    /** What standard input may hold. */
    Value input = Value.NOTHING;

    private final BashParser parser;
    private final Runner runner;

    private final Set<Command> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private @Nullable Scope jumps;
    private int depth;
    private int repeats;

    Walk(BashParser parser, Programs programs, Places places, Disk disk, Findings findings, Scope start) {
        this.parser = parser;
        this.findings = findings;
        this.scope = start;
        this.programs = programs;
        this.places = places;
        this.disk = disk;
        this.locator = new Locator(places, disk, findings, () -> scope.folder());
        this.reads = new Reads(places, disk, findings, locator);
        this.changes = new Changes(places, disk, findings, locator);
        this.runner = new Runner(this);
    }

    /** Judges shell text as far as it is known. */
    Value script(Value text) {
        return text.forms().stream()
                .filter(form -> !form.equals(Value.UNKNOWN.text()))
                .map(form -> Marks.replace(form, "${_}"))
                .map(form ->
                        mayRepeat(1 + form.length() / CHARACTERS_PER_REPEAT) ? run(parser.parse(form)) : Value.UNKNOWN)
                .reduce(text.isExact() ? Value.NOTHING : Value.UNKNOWN, Value::or);
    }

    /** Judges shell text that a program may run, and keeps nothing but what is blocked. */
    void blocksOf(String text) {
        if (mayRepeat(10 + text.length() / CHARACTERS_PER_REPEAT)) {
            var inner = new Walk(parser, programs, places, disk, new Findings(text, places.workspace()), scope);
            inner.depth = depth;
            inner.repeats = repeats;
            inner.run(parser.parse(text));
            repeats = inner.repeats;
            findings.adoptBlocks(inner.findings);
        }
    }

    Value run(Statement statement) {
        settle();
        return deeper(() -> statement.accept(this));
    }

    Value deeper(Supplier<Value> step) {
        if (depth >= MAX_DEPTH) {
            findings.unclear("it is nested too deeply");
            return Value.UNKNOWN;
        }
        depth++;
        try {
            return step.get();
        } catch (InvalidPathException e) {
            findings.unclear("it holds a path that this system cannot name");
            return Value.UNKNOWN;
        } finally {
            depth--;
        }
    }

    Value apart(Statement statement, Value stdin) {
        return apart(stdin, () -> run(statement));
    }

    /** Runs something in a shell or process of its own, whose variables and folder are lost afterwards. */
    Value apart(Value stdin, Supplier<Value> step) {
        settle();
        Scope before = scope;
        Value outer = input;
        input = stdin;
        Value output = step.get();
        scope = before;
        onFailure = null;
        input = outer;
        return output;
    }

    void assign(String name, Value value) {
        if (Variables.steers(name) && !Variables.isCosmetic(name, value)) {
            findings.effect(
                    Effect.RUN,
                    Spelling.of(List.of(Value.of(name + "=").plus(value))),
                    "Sets " + name + ", which can change what programs do.");
        }

        scope = scope.with(name, value);
    }

    /** Notes that {@code break}, {@code continue} or {@code return} leaves with the present state. */
    void jump() {
        jumps = jumps == null ? scope : jumps.or(scope);
    }

    private void settle() {
        if (onFailure != null) {
            scope = scope.or(onFailure);
            onFailure = null;
        }
    }

    /** The state here, or where {@code break}, {@code continue} or {@code return} left. */
    Scope withJumps() {
        settle();
        return jumps == null ? scope : scope.or(jumps);
    }

    /** Counts work that is done more than once, and says whether the limit still allows it. */
    boolean mayRepeat(int cost) {
        repeats += cost;
        if (repeats > MAX_REPEATS) {
            findings.unclear("it has too many steps to follow");
        }
        return repeats <= MAX_REPEATS;
    }

    @Override
    public Value command(Command command) {
        // Only what is gone through again counts, so that a long script is followed to its end.
        return seen.add(command) || mayRepeat(1) ? runner.command(command.words()) : Value.UNKNOWN;
    }

    @Override
    public Value redirected(Redirected redirected) {
        Value outer = input;
        boolean undisturbed = true;
        for (Redirect redirect : redirected.redirects()) {
            undisturbed &= new Redirection(this, redirect).judge();
        }
        Value output = deeper(() -> redirected.body().accept(this));
        input = outer;
        return undisturbed || output.forms().isEmpty() ? output : output.or(Value.UNKNOWN);
    }

    @Override
    public Value sequence(Sequence sequence) {
        Value output = Value.NOTHING;
        for (Statement statement : sequence.statements()) {
            output = Outputs.inTurn(output, run(statement));
        }
        settle();
        return output;
    }

    @Override
    public Value chain(Chain last) {
        Deque<Chain> links = new ArrayDeque<>(List.of(last));
        while (links.element().first() instanceof Chain earlier) {
            links.push(earlier);
        }
        Value output = run(links.element().first());
        for (Chain link : links) {
            Scope succeeded = scope;
            Scope failed = requireNonNullElse(onFailure, scope);
            scope = link.onSuccess() ? succeeded : failed;
            onFailure = null;
            output = Outputs.inTurn(output, run(link.second()));
            Scope failedAgain = requireNonNullElse(onFailure, scope);
            onFailure = link.onSuccess() ? failed.or(failedAgain) : failedAgain;
            scope = link.onSuccess() ? scope : succeeded.or(scope);
        }
        return output;
    }

    @Override
    public Value pipeline(Pipeline pipeline) {
        Value flow = input;
        for (Statement stage : pipeline.stages()) {
            functions.watchForForks(stage);
            flow = apart(stage, flow);
        }
        return flow;
    }

    @Override
    public Value subshell(Subshell subshell) {
        functions.watchForForks(subshell.body());
        return apart(subshell.body(), input);
    }

    @Override
    public Value maybe(Maybe maybe) {
        Scope skipped = scope;
        Value output = run(maybe.body());
        settle();
        scope = skipped.or(scope);
        return output;
    }

    @Override
    public Value loop(Loop loop) {
        return repeat(() -> run(loop.body()));
    }

    @Override
    public Value forEach(ForEach loop) {
        List<Value> values = loop.words().stream()
                .flatMap(word -> expander.fields(word).stream())
                .map(Value::single)
                .distinct()
                .toList();
        return repeat(() -> {
            Value output = Value.NOTHING;
            boolean oneByOne = !values.isEmpty() && values.size() <= MAX_UNROLLED && mayRepeat(values.size());
            for (Value value : oneByOne ? values : List.of(Value.anyOf(values))) {
                assign(loop.variable(), value);
                output = output.or(run(loop.body()));
                scope = withJumps();
            }
            return output;
        });
    }

    /** Passes over a loop's body until no pass could start in a state that has not been tried. */
    private Value repeat(Supplier<Value> body) {
        Scope outerJumps = jumps;
        Value output = Value.NOTHING;
        for (int pass = 0; ; pass++) {
            Scope before = scope;
            jumps = null;
            output = output.or(body.get());
            scope = pass < 2 ? before.or(withJumps()) : before.widenedTo(withJumps());
            if (jumps != null) {
                outerJumps = outerJumps == null ? jumps : outerJumps.or(jumps);
            }
            if (scope.equals(before) || !mayRepeat(5)) {
                jumps = outerJumps;
                return Outputs.repeated(output);
            }
        }
    }

    @Override
    public Value definition(Definition definition) {
        functions.define(definition);
        return Value.NOTHING;
    }

    @Override
    public Value unclear(Unclear unclear) {
        findings.unclear(unclear.why());
        return Value.UNKNOWN;
    }
}
