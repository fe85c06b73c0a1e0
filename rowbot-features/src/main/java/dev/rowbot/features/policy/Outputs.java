package dev.rowbot.features.policy;

import dev.rowbot.domain.place.SecretPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Works out what a program may print, so that a command that takes this as its arguments can be judged. */
record Outputs(Walk walk, Invocation call) {

    private static final Value NAME = Value.of(Marks.NAME);
    private static final Value NUMBERED_LINES = Value.NUMBERS.plus(Value.of(":" + Marks.ANY));

    /**
     * What two commands print one after the other. Text without a line's end runs into what follows,
     * and any other gets a mark before it, since it is no longer known to be all that is printed.
     */
    static Value inTurn(Value first, Value second) {
        if (first.forms().isEmpty() || second.forms().isEmpty()) {
            return first.or(second);
        }
        boolean runsOn = first.forms().stream().anyMatch(form -> !Marks.in(form) && !form.endsWith("\n"));
        return (runsOn ? Value.UNKNOWN : first)
                .or(second)
                .map(form -> Marks.in(form) ? form : Marks.NAME + "\n" + form)
                .map(form -> form.replaceAll(Marks.DIGITS + "+", Value.NUMBERS.text()))
                .several();
    }

    static Value repeated(Value output) {
        return inTurn(output, output);
    }

    static Value basename(Value path) {
        return path.map(form -> {
            String trimmed = form.replaceFirst("(?<=[^/])/++$", "");
            String name = trimmed.substring(trimmed.lastIndexOf('/') + 1);
            return name.replace(Marks.SOME, Marks.NAME).replace(Marks.ALL, Marks.NAME);
        });
    }

    Value printed() {
        if (call.has(Trait.PRINTS_NOTHING)) {
            return Value.NOTHING;
        }
        if ((call.has(Trait.MIXES) && !printsOnlyNames())
                || call.option("--label").isPresent()
                || call.doubt().isPresent()
                || !call.effects().isEmpty()) {
            return Value.UNKNOWN;
        }
        Value output = byTrait();
        return output.map(form -> Marks.in(form) || form.endsWith("\n") ? form : form + "\n");
    }

    /** With -l, grep prints only names, unless a long option such as --help says otherwise. */
    private boolean printsOnlyNames() {
        return call.has(Trait.PRINTS_TREE)
                && call.has(Trait.PRINTS_LINES)
                && call.options().stream()
                        .map(Invocation.Given::name)
                        .noneMatch(
                                name -> name.startsWith("--") && call.program().option(name) == null);
    }

    private Value byTrait() {
        List<Value> paths = call.paths();
        boolean readsInput = paths.isEmpty() && !call.has(Trait.DEEP);
        if (call.has(Trait.PRINTS_TREE)) {
            return found();
        }
        // wc prints one number for each option, and three for none.
        if (call.has(Trait.PRINTS_NUMBERS)
                && (!call.has(Trait.PRINTS_NUMBER) || call.options().size() > 1)) {
            return paths.isEmpty() ? Value.NUMBERS : Value.UNKNOWN;
        }
        if (call.has(Trait.PRINTS_NUMBER)) {
            return paths.isEmpty()
                            || (paths.size() == 1
                                    && call.has(Trait.PRINTS_LINES)
                                    && paths.get(0).isExact()
                                    && !call.has(Trait.DEEP))
                    ? Value.NUMBER
                    : Value.UNKNOWN;
        }
        if (call.has(Trait.PRINTS_LINE_NUMBERS)) {
            boolean oneFile =
                    !call.has(Trait.DEEP) && paths.size() <= 1 && paths.stream().allMatch(Value::isExact);
            // With -z, only the first line of a match gets a number.
            return oneFile && call.option("-z").isEmpty() ? NUMBERED_LINES.several() : Value.UNKNOWN;
        }
        if (call.has(Trait.PRINTS_INPUT) && readsInput) {
            return walk.input;
        }
        if (call.has(Trait.PRINTS_LINES) && readsInput) {
            // What is left is no longer everything, nor in its old order.
            Value lines = walk.input
                    .split(Value.LINES)
                    .map(form -> form.replace(Marks.ALL, Marks.SOME).replace(Marks.STAR, Marks.NAME));
            Value picked = lines.forms().stream().anyMatch(Marks::in) ? lines.or(secretsSought()) : lines;
            return repeated(picked.asLines());
        }
        if (call.has(Trait.PRINTS_NAMES)) {
            return names(paths).several();
        }
        if (call.has(Trait.PRINTS_FIELD) && readsInput) {
            return firstField();
        }
        if (call.has(Trait.PRINTS_TEXT)) {
            boolean plain = call.operands().stream()
                    .allMatch(word ->
                            word.forms().stream().noneMatch(form -> form.startsWith("-") || form.contains("\\")));
            return plain ? Value.spaced(call.operands()) : Value.UNKNOWN;
        }
        return fromOperands(Value.anyOf(call.operands()));
    }

    private Value fromOperands(Value operands) {
        if (call.has(Trait.PRINTS_OPERANDS)) {
            return repeatedIfMany(walk.locator.placed(operands)).or(Value.of(""));
        }
        if (call.has(Trait.PRINTS_BASENAME) && call.operands().size() == 1) {
            return basename(operands);
        }
        if (call.has(Trait.PRINTS_BASENAME) && call.operands().size() == 2) {
            return basename(call.operands().get(0))
                    .map(name ->
                            Marks.withoutEnding(name, call.operands().get(1).text()));
        }
        if (call.has(Trait.PRINTS_DIRNAME)) {
            return repeatedIfMany(operands.map(Outputs::dirname));
        }
        if (call.has(Trait.PRINTS_TOP) && call.paths().isEmpty()) {
            return walk.scope.folder().map(this::top);
        }
        if (call.has(Trait.PRINTS_FOLDER)) {
            return walk.scope
                    .folder()
                    .map(folder -> call.option("-P").isEmpty() || Marks.in(folder)
                            ? folder
                            : walk.disk.resolve(folder).toString());
        }
        if (call.has(Trait.PRINTS_USER)) {
            return Value.of(String.valueOf(walk.places.home().getFileName()));
        }
        if (call.has(Trait.PRINTS_PROGRAM) && operands.forms().stream().noneMatch(form -> form.contains("/"))) {
            return repeatedIfMany(Value.of("/usr/bin/").plus(operands).map(form -> form + Marks.DIGITS));
        }
        if (call.has(Trait.PRINTS_DATE) && operands.text().matches("\\+(?:%[YymdHMSFTsjN]|[_:.T-])+")) {
            return operands.text().matches("\\+(?:%[YymdHMSsjN])+")
                    ? Value.NUMBER
                    : Value.of(Marks.DIGITS + "_" + Marks.DIGITS);
        }
        if (call.has(Trait.PRINTS_DATE) && operands.text().matches("\\+%[A-Za-z](?:%[A-Za-z]|[ _:,-])*")) {
            return NAME;
        }
        // Some programs print an operand that they do not understand.
        boolean word = call.has(Trait.PRINTS_WORD)
                && operands.forms().stream().allMatch(form -> form.matches("(?:[\\w@][\\w@{}^~/-]*)?"));
        return word ? NAME : Value.UNKNOWN;
    }

    private Value names(List<Value> paths) {
        if (!paths.isEmpty()
                && (call.option("-d").isPresent()
                        || paths.stream().allMatch(path -> path.text().matches(".*[^/.]\\.\\w+")))) {
            return Value.anyOf(paths);
        }
        boolean everything = paths.isEmpty() && call.option("-I").isEmpty();
        Value inside = everything ? Value.of(Marks.STAR) : NAME;
        return Value.anyOf(paths.stream().map(Outputs::basename).toList())
                .or(Value.anyOf(paths))
                .map(form -> form.replace(Marks.STAR, Marks.NAME))
                .or(call.has(Trait.HIDDEN) ? inside.or(Value.of("." + Marks.NAME)) : inside);
    }

    /** Knows only {@code cut -d: -f1} on numbered lines, which is how a script finds a line's number. */
    private Value firstField() {
        boolean first = call.options().stream()
                        .flatMap(option -> option.values().stream())
                        .map(Value::text)
                        .sorted()
                        .toList()
                        .equals(List.of("1", ":"))
                && call.option("-d")
                        .filter(option -> option.values().contains(Value.of(":")))
                        .isPresent()
                && call.option("-f").isPresent();
        return first && walk.input.text().equals(NUMBERED_LINES.text()) ? Value.NUMBERS : Value.UNKNOWN;
    }

    private Value repeatedIfMany(Value lines) {
        return call.operands().size() > 1 ? repeated(lines.asLines()) : lines;
    }

    /** The paths that a search may name. */
    Value found() {
        List<Value> paths = call.has(Trait.SHIMMED) ? List.of() : call.paths();
        if (call.has(Trait.SHIMMED)
                && call.operands().stream().anyMatch(word -> word.text().matches("(?s)(?:[/:]|\\.\\./?).*"))) {
            return Value.UNKNOWN;
        }
        Value roots = paths.isEmpty() ? Value.of(".") : Value.anyOf(paths);
        Value names = Value.oneOf(
                call.has(Trait.SHIMMED) ? pathspecs() : Search.of(call).only());
        Value below = roots.plus(Value.of("/" + (findsAll() ? Marks.ALL : Marks.SOME)));
        Value found =
                names.forms().isEmpty() ? below : below.plus(Value.of("/")).plus(names);
        return (call.has(Trait.PRINTS_LINES) ? found : found.or(secretsSought())).several();
    }

    /** Whether nothing narrows the search but a pattern or a type that most files have, as in {@code fd -t f .}. */
    private boolean findsAll() {
        return call.has(Trait.FINDS_ALL)
                && call.arguments().stream()
                        .filter(argument -> argument.role() == Role.TEXT)
                        .allMatch(argument -> call.operands().contains(argument.value())
                                ? argument.value().text().matches("\\^?\\.?\\*?")
                                : argument.value().text().matches("f|file|d|directory"));
    }

    /** The secret files that a filter on names is after, as in {@code fd -e pem} or {@code ls -a | grep .env}. */
    private Value secretsSought() {
        boolean inverts = call.option("-v").isPresent();
        return Value.oneOf(call.arguments().stream()
                .filter(argument -> argument.role() == Role.TEXT && call.has(Trait.PICKS) && !inverts)
                .map(argument -> argument.value().text().replaceAll("\\.\\*|[\\\\^$*]", ""))
                .flatMap(name -> Stream.of(name, "_." + name))
                .filter(SecretPaths::isSecretName)
                .toList());
    }

    private List<String> pathspecs() {
        List<String> names = call.operands().stream()
                .map(operand -> Marks.ofGlob(operand.text(), Marks.NAME))
                .toList();
        return names.stream().allMatch(name -> name.matches(Marks.NAME + "\\.\\w+")) ? names : List.of();
    }

    private static String dirname(String path) {
        int slash = path.replaceFirst("(?<=[^/])/++$", "").lastIndexOf('/');
        if (path.indexOf(Marks.ANY) >= 0 || Marks.isDeep(path.substring(slash + 1))) {
            return path.replace(Marks.ALL, Marks.SOME);
        }
        return slash < 0 ? "." : path.substring(0, Math.max(1, slash));
    }

    private String top(String folder) {
        Path workspace = walk.places.workspace();
        return Marks.in(folder)
                ? Value.UNKNOWN.text()
                : walk.disk
                        .repositoryOf(Path.of(folder), workspace)
                        .map(Path::toString)
                        .orElse(Value.UNKNOWN.text());
    }
}
