package dev.rowbot.features.policy;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.place.Place;
import dev.rowbot.domain.place.Places;
import dev.rowbot.domain.place.SecretPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges the paths that a command reads, lists or changes. A {@code cause} is the simple command that does it. */
final class Reach {
    private static final Pattern NO_FILE = Pattern.compile("/dev/(?:null|stdout|stderr|fd/[12])");
    private static final Pattern NOT_PRIVATE =
            Pattern.compile("/dev/(?:zero|u?random|stdin|fd/0)|/proc/(?:cpuinfo|meminfo|version|uptime|loadavg)");
    // These lead elsewhere for the command than they do for rowbot.
    private static final Pattern PER_PROCESS =
            Pattern.compile("/proc/.*/(?:cwd|root|fd|map_files)(?:/.*)?|/dev/(?:fd|stdin|stdout|stderr)/.*");
    private static final Pattern ROOT_AGAIN = Pattern.compile("^/proc/[^/]+/root(?=/)");
    private static final Pattern EMBEDDED = Pattern.compile("(?:^|^-\\w|[=:@,])(?=[/~])([^:,]*+)");
    private static final int MAX_PATH = 4_096;

    private final Places places;
    private final Disk disk;
    private final Globs globs;
    private final Findings findings;
    private final Supplier<Value> folder;

    Reach(Places places, Disk disk, Findings findings, Supplier<Value> folder) {
        this.places = places;
        this.disk = disk;
        this.globs = new Globs(places, disk);
        this.findings = findings;
        this.folder = folder;
    }

    Places places() {
        return places;
    }

    /** Notes a word that is a path in the data folder, whatever it is for. Returns it as a program would have to be wary of it. */
    Value named(Value word) {
        for (String form : word.forms()) {
            if (form.startsWith("/") && form.length() <= MAX_PATH) {
                dataOnly(Path.of(known(form)).normalize());
            } else if (Marks.first(form) == 0 && !word.isUnknown() && startsWithDash(form)) {
                return word.or(Value.UNKNOWN);
            }
        }
        return word;
    }

    // A file named like an option would be taken for one.
    private boolean startsWithDash(String glob) {
        String first = glob.split("/", 2)[0];
        return glob.charAt(0) != Marks.DIGITS
                && folder.get().forms().stream()
                        .filter(form -> !Marks.in(form))
                        .flatMap(form -> disk.list(Path.of(form)).stream())
                        .map(path -> String.valueOf(path.getFileName()))
                        .anyMatch(name -> name.startsWith("-") && Marks.matches(first, name));
    }

    /** Only names, sizes and the like are shown. */
    void list(Value word, String cause) {
        each(
                word,
                (path, glob) -> {
                    Path real = resolve(path);
                    boolean ownSecret = places.classify(real) == Place.SECRET && real.startsWith(places.workspace());
                    Impact impact = ownSecret || isOpen(real)
                            ? Impact.of(Effect.READ, Target.file(real))
                            : places.reading(Target.file(real));
                    findings.path(
                            !impact.isPlainRead() && disk.isFolder(real) ? places.reading(Target.folder(real)) : impact,
                            cause);
                },
                (root, name) -> list(Value.of(root.toString()), cause),
                () -> findings.unplaced(Effect.READ_ELSEWHERE, word, cause));
    }

    /** Contents are shown; with a {@code search}, those of the files in a folder as well. */
    void read(Value word, Optional<Search> search, @Nullable String cause) {
        each(
                word,
                (path, glob) -> {
                    Path real = resolve(path);
                    if (isOpen(path.normalize())) {
                        return;
                    }
                    if (Vital.isDisk(real)
                            || PER_PROCESS.matcher(path.normalize().toString()).matches()) {
                        findings.unplaced(Effect.READ_SECRET, word, cause);
                    } else if (search.isPresent() && (disk.isFolder(real) || !disk.exists(real))) {
                        readTree(real, search.get(), cause);
                    } else {
                        findings.path(places.reading(Target.file(real)), cause);
                    }
                },
                (root, name) -> {
                    readTree(root, Search.named(name), cause);
                    // A folder that was found is searched in turn, whatever the names in it.
                    search.filter(inner -> disk.exists(root)).ifPresent(inner -> readTree(root, inner, cause));
                },
                () -> findings.unplaced(Effect.READ_SECRET, word, cause));
    }

    private void readTree(Path root, Search search, @Nullable String cause) {
        // What cannot be seen to be a folder may be a secret file.
        boolean secretName = !disk.isFolder(root) && places.classify(root) == Place.SECRET;
        Impact whole = places.reading(secretName ? Target.file(root) : Target.folder(root));
        findings.path(whole, cause);
        if (whole.effect() != Effect.READ && whole.effect() != Effect.READ_ELSEWHERE) {
            return;
        }
        Consumer<Path> read = file -> {
            Impact impact = places.reading(Target.file(file));
            boolean likeWhole = impact.effect() == whole.effect()
                    && impact.restriction() == whole.restriction()
                    && file.startsWith(root);
            if (!impact.isPlainRead() && !likeWhole && (!search.tracked() || disk.mayBeTracked(file))) {
                findings.path(impact, cause);
            }
        };
        for (Path data : places.data()) {
            if (!search.tracked()
                    && search.getsTo(data, root)
                    && disk.exists(data)
                    && (!disk.isFolder(data) || globs.search(data, search, file -> true))) {
                dataOnly(data);
            }
        }
        search.only().stream()
                .filter(name -> !Marks.in(name))
                .map(root::resolve)
                .forEach(read);
        search.only()
                .forEach(pattern -> Globs.aimedAt(pattern).map(root::resolve).ifPresent(read));
        if (search.reads("config")) {
            SecretPaths.IN_HOME.stream()
                    .map(places.home()::resolve)
                    .filter(secret -> search.getsTo(secret, root))
                    .limit(1)
                    .forEach(read);
        }
        globs.search(root, search, file -> {
            read.accept(file);
            return findings.hasManySecrets();
        });
    }

    /** An argument of a program that may do anything with it, and which need not be a path at all. */
    void mention(Value word, String cause) {
        for (String form : word.forms()) {
            if (form.length() > MAX_PATH || form.isBlank()) {
                continue;
            }
            EMBEDDED.matcher(form)
                    .results()
                    .forEach(found -> named(Value.of(found.group(1)
                            .replaceFirst(
                                    "^~(?=/)",
                                    Matcher.quoteReplacement(places.home().toString())))));
            String path = form.replaceFirst("^(?:[\\w.-]+=)?@?", "");
            each(
                    Value.of(path),
                    (candidate, glob) -> {
                        Path real = resolve(candidate);
                        dataOnly(real);
                        Impact impact = places.reading(Target.file(real));
                        if (real.toString().matches(".*/\\.git(?:config|/config|/hooks.*)")) {
                            findings.path(places.changing(Effect.WRITE, Target.file(real)), cause);
                        } else if (impact.effect() != Effect.READ_ELSEWHERE
                                && (disk.exists(real) || (!impact.isPlainRead() && path.matches(".*[./].*")))) {
                            findings.path(impact, cause);
                        }
                    },
                    (root, name) -> dataOnly(root),
                    () -> {});
        }
    }

    /** Source code that is given as an argument or on standard input. */
    void code(Value code) {
        for (String form : code.forms()) {
            if (form.contains("ROWBOT_HOME")
                    || form.matches(
                            "(?s).*(?:~|HOME|[Hh]ome(?:dir)?\\(\\)|/root|/(?:home|Users)/[\\w.-]++)\\W{1,8}\\.rowbot\\b.*")
                    || places.data().stream().anyMatch(data -> form.contains(data.toString()))) {
                dataOnly(places.data().get(0));
            }
        }
    }

    void change(Change change, Value word, @Nullable String cause) {
        if (change.writesBytes() && NO_FILE.matcher(word.text()).matches()) {
            return;
        }
        for (String form : absolute(word)) {
            String whole =
                    form.replaceFirst("/\\.?[" + Marks.STAR + Marks.ALL + "]++(?:\\." + Marks.STAR + ")?/*$", "/");
            if (!Marks.in(whole) && whole.length() <= MAX_PATH) {
                // Altering each file that a search finds is everyday upkeep, unless it starts at the root.
                boolean all = form.indexOf(Marks.ALL) >= 0 && (change != Change.ALTER || whole.matches("/+"));
                Change widened = all ? change.throughout() : change;
                guard(widened, changed(change, Path.of(whole), whole), !whole.equals(form));
            }
        }
        each(
                word,
                (path, glob) -> {
                    Path real = changed(change, path, glob);
                    if (Marks.in(glob)) {
                        guard(change, real, false);
                    }
                    findings.path(
                            places.changing(
                                    change.effect(), change.reachesBelow() ? Target.folder(real) : Target.file(real)),
                            cause);
                },
                (root, name) -> findings.path(places.changing(change.effect(), Target.folder(root)), cause),
                () -> findings.unplaced(change.effect(), word, cause));
    }

    private Path changed(Change change, Path path, String written) {
        Path parent = path.getParent();
        boolean ownName = change.removes() && parent != null && !written.matches("(?s).*/\\.{0,2}");
        return ownName
                ? resolve(requireNonNull(parent))
                        .resolve(requireNonNull(path.getFileName()))
                        .normalize()
                : resolve(path);
    }

    private void guard(Change change, Path path, boolean emptied) {
        Vital.harmedBy(change, path, emptied, places.home())
                .ifPresent(what -> findings.block(change.effect(), "It would " + change.verb() + " " + what + "."));
        if (change.removes() && change.reachesBelow() && !emptied) {
            places.data().stream()
                    .filter(data -> data.startsWith(path) && disk.exists(data))
                    .forEach(data -> findings.path(places.changing(change.effect(), Target.folder(data)), null));
        }
    }

    /** The forms of a word as absolute paths; those that cannot be placed keep an unknown part. */
    List<String> absolute(Value word) {
        List<String> paths = new ArrayList<>();
        for (String form : word.forms()) {
            if (form.startsWith("/") || form.startsWith(Value.UNKNOWN.text())) {
                paths.add(ROOT_AGAIN.matcher(form).replaceFirst(""));
            } else if (!form.isEmpty()) {
                folder.get().forms().forEach(start -> paths.add(start + "/" + form));
            }
        }
        return paths;
    }

    /**
     * Hands each form of a word to the one that can judge it: a path with the text that it came from, a folder with a
     * pattern for the names found below it, or nothing at all.
     */
    private void each(Value word, BiConsumer<Path, String> path, BiConsumer<Path, String> below, Runnable unknown) {
        // In quotes bash leaves the tilde alone, but the data folder is what was meant.
        if (word.text().startsWith("~/")) {
            named(word.map(form -> places.home() + form.substring(1)));
        }
        for (String form : absolute(word)) {
            String deep = form.replace(Marks.ALL, Marks.SOME);
            int start = deep.lastIndexOf('/', deep.indexOf(Marks.SOME)) + 1;
            if (form.length() > MAX_PATH) {
                unknown.run();
            } else if (form.indexOf(Marks.ANY) >= 0
                    || (start > 0 && !deep.substring(start).matches(Marks.SOME + "[^/]*(?:/(?!\\.\\.$)[^/]*)?"))) {
                if (form.startsWith("/")) {
                    dataOnly(resolve(Path.of(known(form))));
                }
                unknown.run();
            } else if (start > 0) {
                String name = deep.substring(deep.lastIndexOf('/') + 1);
                for (Path root : globs.expand(deep.substring(0, start))) {
                    places.data().stream()
                            .filter(data ->
                                    data.startsWith(resolve(root)) && name.startsWith(".") && data.endsWith(name))
                            .forEach(this::dataOnly);
                    below.accept(resolve(root), name);
                }
            } else {
                globs.expand(form).forEach(match -> path.accept(match, form));
            }
        }
    }

    private static String known(String form) {
        int mark = Marks.first(form);
        return mark < 0 ? form : form.substring(0, form.lastIndexOf('/', mark) + 1);
    }

    /** Follows links. Any user's {@code ~/.rowbot} counts as the data folder. */
    private Path resolve(Path path) {
        Path real = disk.resolve(path.toString());
        for (int depth = 1; depth <= 2 && depth < real.getNameCount(); depth++) {
            Path home = requireNonNull(real.getRoot()).resolve(real.subpath(0, depth));
            if (real.getName(depth).toString().equals(Places.FOLDER_FILES)
                    && Vital.isHome(home)
                    && !home.equals(places.workspace())) {
                return places.home().resolve(home.relativize(real));
            }
        }
        return real;
    }

    private static boolean isOpen(Path path) {
        return NOT_PRIVATE.matcher(path.toString()).matches();
    }

    private void dataOnly(Path path) {
        if (places.classify(path) == Place.DATA_FOLDER) {
            findings.path(places.reading(Target.file(path)), null);
        }
    }
}
