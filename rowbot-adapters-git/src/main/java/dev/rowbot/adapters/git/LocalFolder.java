package dev.rowbot.adapters.git;

import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.domain.file.Fingerprint;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.code.WorkCopy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A work tree on this disk, as seen from a workspace inside it. */
record LocalFolder(Tree tree, Path workspace, Tracker tracker, Path copies) implements CodeFolder {
    @Override
    public Path top() {
        return tree.root;
    }

    @Override
    public List<FileDelta> changes() {
        return tracker.changes(tree);
    }

    @Override
    public FileVersion keep(String path) {
        return tracker.keep(tree, path);
    }

    @Override
    public Optional<byte[]> content(FileVersion version, int limit) {
        return tree.contents.read(version, limit);
    }

    @Override
    public Set<FileVersion> lost(Collection<FileVersion> versions) {
        return tree.contents.lost(versions);
    }

    @Override
    public List<String> conflicts(List<FileDelta> deltas) {
        return Transaction.conflicts(tree, deltas);
    }

    @Override
    public void write(List<FileDelta> deltas) {
        try (Contents.Reader reader = tree.contents.new Reader()) {
            new Transaction(tree, workspace).run(deltas, Transaction.fromKept(reader));
        } catch (IOException e) {
            throw Tree.fault("read the snapshots of " + top(), e);
        }
    }

    @Override
    public WorkCopy shadow(String owner) {
        Path records = records(owner, workspace);
        return new Mirror(tree, workspace, records, records.resolve("copy"));
    }

    @Override
    public WorkCopy worktree(String owner, Path place) {
        return new Mirror(tree, workspace, records(owner, place), place);
    }

    private Path records(String owner, Path of) {
        return copies.resolve(owner)
                .resolve(Fingerprint.of(workspace + "\0" + of).substring(0, 16));
    }

    @Override
    public Head head() {
        return new Head(
                ask("branch", "--show-current"),
                ask("rev-parse", "HEAD"),
                Integer.parseInt(ask("rev-list", "--count", "HEAD", "--not", "--remotes")));
    }

    private String ask(String... arguments) {
        return tree.repository.run(tree.repository.git(arguments)).strip();
    }

    @Override
    public Map<String, String> safeguards() {
        Map<String, String> variables = new HashMap<>();
        int count = 0;
        for (Map.Entry<String, String> setting :
                tree.repository.withoutFilters().entrySet()) {
            variables.put("GIT_CONFIG_KEY_" + count, setting.getKey());
            variables.put("GIT_CONFIG_VALUE_" + count, setting.getValue());
            count++;
        }
        variables.put("GIT_CONFIG_COUNT", Integer.toString(count));
        return variables;
    }
}
