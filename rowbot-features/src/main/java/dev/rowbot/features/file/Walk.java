package dev.rowbot.features.file;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.file.Encoding;
import dev.rowbot.domain.file.Glob;
import dev.rowbot.domain.file.IgnoreRules;
import dev.rowbot.domain.list.Lists;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.ports.file.FileInfo;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a folder that the gate has cleared, upper levels first. It follows no link, honours ignore files, and
 * leaves out whatever would need a decision of its own.
 */
final class Walk {
    private static final int LARGEST_IGNORE_FILE = 1 << 20;
    private static final int MOST_NAMED = 5;

    /** A folder, its names from the top of its repository, and the ignore rules in force there. */
    private record Folder(Path path, List<String> names, IgnoreRules ignored) {}

    private final Subject start;
    private final Effect cleared;
    private final List<Glob> globs;
    private final List<String> secretFolders = new ArrayList<>();
    private int withheld;
    private int unreadable;

    Walk(Subject start, @Nullable String glob) {
        this.start = start;
        this.cleared = start.reading().effect();
        this.globs = glob == null || glob.isBlank() ? List.of() : Glob.withAlternatives(relative(glob));
    }

    /** Gives {@code visitor} each entry that the glob selects, until it returns false. Says whether it saw them all. */
    boolean visit(Predicate<FileInfo> visitor) {
        FileInfo info = start.existing();
        if (!info.isFolder()) {
            return visitor.test(info);
        }
        Deque<Folder> open = new ArrayDeque<>(List.of(first()));
        while (!open.isEmpty()) {
            Folder folder = open.remove();
            List<FileInfo> entries = entries(folder.path());
            folder = entered(
                    folder,
                    name -> entries.stream().anyMatch(entry -> entry.path().endsWith(name)));
            List<String> below = names(start.path(), folder.path());
            for (FileInfo entry : entries) {
                Interruption.check();
                String name = entry.name();
                boolean selected = selects(Lists.plus(below, name));
                if (!(selected || entry.isFolder()) || name.equals(".git")) {
                    continue;
                }
                List<String> names = Lists.plus(folder.names(), name);
                if (folder.ignored().ignores(names, entry.isFolder()) || !admits(entry)) {
                    continue;
                }
                if (selected && !visitor.test(entry)) {
                    return false;
                }
                if (entry.isFolder()) {
                    open.add(new Folder(entry.path(), names, folder.ignored()));
                }
            }
        }
        return true;
    }

    /** Counts an entry that the visitor could not open. */
    void couldNotRead() {
        unreadable++;
    }

    /** Closing lines that say what was left out, so that the model does not take it to be absent. */
    String notes() {
        return (withheld == 0
                        ? ""
                        : "\n[" + withheld + " left out as secret, closed, or under one of the user's rules.]")
                + (secretFolders.isEmpty()
                        ? ""
                        : "\n[Give one as path to ask for it: " + String.join(", ", secretFolders) + "]")
                + (unreadable == 0 ? "" : "\n[" + unreadable + " could not be read.]");
    }

    private boolean selects(List<String> names) {
        return globs.isEmpty() || globs.stream().anyMatch(glob -> glob.matches(names));
    }

    private boolean admits(FileInfo entry) {
        Impact read = start.context()
                .places()
                .reading(entry.isFolder() ? Target.folder(entry.path()) : Target.file(entry.path()));
        boolean covered =
                read.isPlainRead() || (read.effect() == cleared && read.restriction() == Impact.Restriction.NONE);
        if (covered && start.context().mayRead(entry.path())) {
            return true;
        }
        withheld++;
        // The model can ask for a folder such as .aws only if it knows the name.
        if (entry.isFolder() && read.effect() == Effect.READ_SECRET && secretFolders.size() < MOST_NAMED) {
            secretFolders.add(start.at(entry.path()).name());
        }
        return false;
    }

    private List<FileInfo> entries(Path folder) {
        try {
            return start.disk().list(folder);
        } catch (RowbotException e) {
            couldNotRead();
            return List.of();
        }
    }

    /** The folder to start in, with the rules of the folders above it. */
    private Folder first() {
        Path workspace = start.context().workspace();
        Path top = start.gitRoot().orElse(start.path().startsWith(workspace) ? workspace : start.path());
        var folder = new Folder(top, List.of(), IgnoreRules.NONE);
        for (String name : names(top, start.path())) {
            Path above = folder.path();
            folder = entered(folder, entry -> start.disk().exists(above.resolve(entry)));
            folder = new Folder(above.resolve(name), Lists.plus(folder.names(), name), folder.ignored());
        }
        return folder;
    }

    /** Adds a folder's own rules. A repository inside another starts afresh. */
    private Folder entered(Folder folder, Predicate<String> holds) {
        boolean repository = holds.test(".git");
        List<String> names = repository ? List.of() : folder.names();
        IgnoreRules rules = repository ? excludes(folder.path().resolve(".git")) : folder.ignored();
        if (holds.test(".gitignore")) {
            rules = rules.with(text(folder.path().resolve(".gitignore")), names.size());
        }
        return new Folder(folder.path(), names, rules);
    }

    private IgnoreRules excludes(Path git) {
        // In a linked work tree or a submodule, .git is a file that names the real folder.
        Path own = git.resolveSibling(text(git)
                .lines()
                .findFirst()
                .filter(line -> line.startsWith("gitdir: "))
                .map(line -> Texts.wellFormed(line.substring("gitdir: ".length())))
                .orElse(".git"));
        Path common =
                own.resolve(Texts.wellFormed(text(own.resolve("commondir")).strip()));
        return IgnoreRules.NONE
                .with(text(start.context().places().home().resolve(".config/git/ignore")), 0)
                .with(text(common.resolve("info/exclude")), 0);
    }

    private String text(Path file) {
        try {
            return Encoding.text(start.disk().read(file, LARGEST_IGNORE_FILE));
        } catch (RowbotException absentOrUnreadable) {
            return "";
        }
    }

    private String relative(String glob) {
        String folder = start.path() + "/";
        if (glob.startsWith(folder)) {
            return glob.substring(folder.length() - 1);
        }
        return glob.startsWith("./") ? glob.substring(1) : glob;
    }

    private static List<String> names(Path top, Path path) {
        return IntStream.range(top.getNameCount(), path.getNameCount())
                .mapToObj(at -> path.getName(at).toString())
                .toList();
    }
}
