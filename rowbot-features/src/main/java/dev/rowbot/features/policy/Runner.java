package dev.rowbot.features.policy;

import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.bash.Word;
import dev.rowbot.domain.list.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Judges a simple command: its assignments, what its program does, and any command that the program runs in turn. */
final class Runner {
    private static final Pattern BLANKS = Pattern.compile("[ \t\n]+");
    private static final Pattern BASH_ONLY = Pattern.compile("\\$['\"]|&>|\\[\\[|(?<!\\$)\\(\\(|\\{[^}]*+,");
    private static final Pattern ROWBOT_IN_JAVA =
            Pattern.compile("dev\\.rowbot\\.cli\\.Main|(?:.*/)?rowbot[^/]*\\.jar");
    private static final int MAX_WRAPPERS = 16;

    private final Walk walk;

    private final Builtins builtins;
    private int wrappers;

    Runner(Walk walk) {
        this.walk = walk;

        this.builtins = new Builtins(walk);
    }

    Value command(List<Word> words) {
        List<Value> fields = new ArrayList<>();
        List<Word> assignments = words.stream().takeWhile(Runner::isAssignment).toList();
        String program = words.size() > assignments.size()
                ? words.get(assignments.size()).bareStart()
                : "";
        for (Word word : words.subList(assignments.size(), words.size())) {
            if (program.equals("[[") || (Builtins.DECLARING.contains(program) && isAssignment(word))) {
                fields.add(unsplit(word));
            } else {
                fields.addAll(walk.expander.fields(word));
            }
        }
        if (fields.isEmpty()) {
            assignments.forEach(word -> builtins.assign(unsplit(word), false));
            return Value.NOTHING;
        }
        return run(assignments.stream().map(this::unsplit).toList(), fields);
    }

    private static boolean isAssignment(Word word) {
        return Variables.ASSIGNMENT.matcher(word.bareStart()).lookingAt();
    }

    private Value unsplit(Word word) {
        Value value = walk.expander.whole(word);
        walk.locator.named(value.map(form -> form.substring(form.indexOf('=') + 1)));
        return value;
    }

    /** Runs {@code words} with the {@code NAME=value} settings in its environment. */
    Value run(List<Value> settings, List<Value> words) {
        if (wrappers >= MAX_WRAPPERS) {
            walk.findings.unclear("it is nested too deeply");
            return Value.UNKNOWN;
        }
        wrappers++;
        try {
            return judge(settings, words);
        } finally {
            wrappers--;
        }
    }

    private Value judge(List<Value> settings, List<Value> words) {
        List<Value> marked = settings.stream()
                .filter(setting -> !builtins.isCosmetic(setting))
                .toList();
        String spelled = Spelling.of(Lists.concat(marked, words));
        var call = Invocation.of(walk.programs, words);
        walk.findings.runs(spelled, CommandPattern.suggest(marked, words, call));
        for (Value setting : marked) {
            walk.reads.mention(setting, spelled);
            walk.findings.effect(
                    Effect.RUN,
                    spelled,
                    "Sets " + Builtins.nameIn(setting) + ", which can change what "
                            + call.names().get(0) + " does.");
        }
        if (call.has(Trait.BUILTIN)) {
            call.effects().forEach(effect -> walk.findings.effect(effect, spelled));
            return builtins.run(call.names().get(0), words.subList(1, words.size()), settings, spelled);
        }
        walk.functions.call(words.get(0).text(), words.subList(1, words.size()));
        Supplier<Value> program = () -> program(call, words, settings, spelled);
        return call.has(Trait.SAME_SHELL) && settings.isEmpty() ? program.get() : walk.apart(walk.input, program);
    }

    private Value program(Invocation call, List<Value> words, List<Value> settings, String spelled) {
        settings.forEach(setting -> walk.scope = walk.scope.with(Builtins.nameIn(setting), Builtins.valueIn(setting)));
        if (call.has(Trait.OTHER_PATH)) {
            walk.scope = walk.scope.with("PATH", Value.UNKNOWN).with("HOME", walk.scope.get("HOME"));
        }
        new Consequences(walk, call, spelled).judge();
        if (call.has(Trait.FINDS)) {
            return new Find(walk, this, call.program(), spelled).judge(words.subList(1, words.size()));
        }
        if (call.has(Trait.SHELL)) {
            return shell(call, spelled);
        }
        if (call.names().get(0).equals("java")) {
            rowbotInJava(words);
        }
        if (call.has(Trait.FEEDS)) {
            return xargs(call);
        }
        if (call.command().isEmpty() || call.has(Trait.QUERY)) {
            return new Outputs(walk, call).printed();
        }
        if (call.has(Trait.PRINTS_TREE)) {
            return Find.eachFound(this, call.command(), new Outputs(walk, call).found());
        }
        return wrapped(call, spelled);
    }

    /** Starting rowbot by its class or jar counts as starting it by name. */
    private void rowbotInJava(List<Value> words) {
        for (int at = 1; at < words.size(); at++) {
            if (ROWBOT_IN_JAVA.matcher(words.get(at).text()).matches()) {
                run(List.of(), Lists.concat(List.of(Value.of("rowbot")), words.subList(at + 1, words.size())));
            }
        }
    }

    /** Runs the command that a program such as {@code env} is given, with any settings before it. */
    private Value wrapped(Invocation call, String spelled) {
        List<Value> inner = call.command().stream()
                .takeWhile(word -> !Builtins.nameIn(word).isEmpty() && !word.spreads())
                .toList();
        if (inner.size() == call.command().size()) {
            walk.findings.secret(spelled, "Shows the environment, which may hold secrets.");
            return Value.UNKNOWN;
        }
        return run(inner, call.command().subList(inner.size(), call.command().size()));
    }

    private Value shell(Invocation call, String spelled) {
        List<Value> operands = call.operands();
        boolean inline = call.has(Trait.INLINE) && !operands.isEmpty();
        // With -n it only checks the file's syntax, unless +n takes that back.
        if (call.has(Trait.QUERY)
                && !inline
                && operands.size() == 1
                && operands.get(0).text().matches("[\\w./][^\\s]*")) {
            walk.reads.read(operands.get(0), Optional.empty(), spelled);
            return Value.NOTHING;
        }
        Value script = inline
                ? operands.get(0)
                : (operands.isEmpty() || operands.get(0).is("-") ? walk.input : Value.NOTHING);
        if (!inline
                || call.has(Trait.QUERY)
                || !script.isExact()
                || (call.has(Trait.POSIX) && BASH_ONLY.matcher(script.text()).find())) {
            walk.findings.effect(
                    Effect.RUN,
                    spelled,
                    inline
                            ? "Runs shell text that cannot be read in advance: " + Findings.brief(spelled)
                            : "Runs a shell script: " + Findings.brief(spelled));
        }
        if (!inline) {
            operands.forEach(operand -> walk.reads.mention(operand, spelled));
        }
        // The new shell sees only exported variables, and has its own arguments.
        Map<String, Value> inherited = new HashMap<>(walk.scope.variables());
        inherited.replaceAll(
                (name, value) -> name.matches("\\.|HOME|USER|ROWBOT_HOME") ? value : value.or(Value.UNKNOWN));
        walk.scope = new Scope(inherited).withArguments(inline ? operands.subList(1, operands.size()) : List.of());
        return walk.script(script);
    }

    private Value xargs(Invocation call) {
        Value lines = walk.input.map(form -> form.matches("(?s).*['\"\\\\].*") ? Value.UNKNOWN.text() : form);
        // With another delimiter, the items are no longer the lines or words that were printed.
        boolean otherwiseCut = call.has(Trait.MIXES);
        Value items = otherwiseCut ? Value.UNKNOWN : lines.split(BLANKS).or(lines.split(Value.LINES));
        items = walk.locator.named(items.forms().isEmpty() ? Value.UNKNOWN : items);
        List<Value> command = call.command().isEmpty() ? List.of(Value.of("echo")) : call.command();
        Optional<Value> placeholder = call.option("-I", "-i")
                .map(option -> option.values().isEmpty()
                        ? Value.of("{}")
                        : option.values().get(0));
        walk.input = Value.NOTHING;
        List<Value> appended = Lists.plus(command, items.several());
        if (placeholder.isEmpty()) {
            return Outputs.repeated(run(List.of(), appended));
        }
        // A later -n or -L switches the placeholder off again.
        boolean switchedOff = call.options().stream()
                .dropWhile(option -> !option.name().matches("-[Ii]"))
                .anyMatch(Runner::groupsItems);
        if (!placeholder.get().isExact() || switchedOff) {
            walk.findings.unclear("its xargs options contradict each other");
        }
        return Outputs.repeated(run(List.of(), filled(command, placeholder.get().text(), items)));
    }

    private static boolean groupsItems(Invocation.Given option) {
        return option.name().matches("-[Ll]")
                || (option.name().equals("-n") && !option.values().equals(List.of(Value.of("1"))));
    }

    /** Puts {@code items} wherever a word holds the placeholder. */
    static List<Value> filled(List<Value> words, String placeholder, Value items) {
        return words.stream().map(word -> filled(word, placeholder, items)).toList();
    }

    private static Value filled(Value word, String placeholder, Value items) {
        List<String> forms = new ArrayList<>();
        for (String form : word.forms()) {
            items.forms().forEach(item -> forms.add(placeholder.isEmpty() ? form : form.replace(placeholder, item)));
        }
        return new Value(forms, word.spreads() || (items.spreads() && word.is(placeholder)));
    }
}
