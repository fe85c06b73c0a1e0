package dev.rowbot.features.code;

import dev.rowbot.domain.place.Places;
import dev.rowbot.domain.place.SecretPaths;
import dev.rowbot.domain.secret.SecretMask;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.code.Discretion;
import dev.rowbot.ports.code.Git;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens code folders so that snapshots and copies keep to what the agent's other tools may see. */
record CodeFolders(Git git) {
    /** The workspace's code folder. A repository of the user's dotfiles does not make one of every folder in the home. */
    Optional<CodeFolder> of(ToolContext context) {
        Places places = context.places();
        List<Path> closed = new ArrayList<>(places.data());
        if (!isScratch(context)) {
            closed.add(places.allFiles());
        }
        var discretion =
                new Discretion(closed, file -> isSecret(file, context), text -> holdsSecret(text, context.mask()));
        return git.open(context.workspace(), discretion)
                .filter(folder -> folder.top().equals(context.workspace())
                        || !places.home().startsWith(folder.top()));
    }

    /** Whether the agent works among the conversation's own files, as a child in a worktree does. */
    static boolean isScratch(ToolContext context) {
        return context.workspace().startsWith(context.places().allFiles());
    }

    static boolean isSecret(Path file, ToolContext context) {
        return SecretPaths.isSecret(file, context.places().home()) || !context.mayRead(file);
    }

    private static boolean holdsSecret(String text, SecretMask mask) {
        return !mask.mask(text).equals(text);
    }
}
