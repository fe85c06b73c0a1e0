package dev.rowbot.features.code;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.agent.Profile;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.features.agent.AgentTools;
import dev.rowbot.features.agent.Profiles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorktreeTest extends CodeFixture {
    @BeforeEach
    void offerAProfile() {
        var apart = new Profile(
                "apart",
                "",
                "",
                null,
                Profile.Capability.WRITE,
                null,
                List.of(),
                Profile.WorkspacePolicy.WORKTREE,
                null,
                null);
        bot.with(AgentTools.using(Profiles.builtIn().plus(apart)));
    }

    private Step delegate(String command) {
        bot.model()
                .calls("delegate", Map.of("task", "Change it", "profile", "apart"))
                .says("Asked.");
        bot.model()
                .forTask("Change it")
                .calls("run_command", Map.of("command", command))
                .says("Changed.");
        return bot.send("Go").steps().get(0);
    }

    private Step apply(Step delegated) {
        return bot.call("apply_child_changes", Map.of("child", requireNonNull(delegated.child())));
    }

    @Test
    void aChildStartsFromItsParentsFilesAndItsResultWaitsToBeApplied() {
        user("echo uncommitted > a.txt");

        Step delegated = delegate("cat a.txt > copy.txt; git rm -q src/b.txt; git commit -qm child");

        assertThat(delegated.output()).contains("copy.txt, src/b.txt are not applied yet");
        assertThat(result(delegated).changedFiles()).isEmpty();
        assertThat(user("git status --short; git log --format=%s main; git branch --format='%(refname)'"))
                .isEqualTo("M a.txt\nfirst\nrefs/heads/main");

        apply(delegated);
        assertThat(file("copy.txt")).hasContent("uncommitted");
        assertThat(user("git worktree list")).hasLineCount(1);
        undo();
        assertThat(file("src/b.txt")).exists();
    }

    @Test
    void aConflictKeepsTheWorktreeUntilTheConversationIsDeleted() {
        Step delegated = delegate("echo child > a.txt");
        user("echo mine > a.txt");

        assertThat(apply(delegated).output()).contains("Conflict: a.txt");
        assertThat(file("a.txt")).hasContent("mine");
        assertThat(user("git worktree list")).hasLineCount(2);

        bot.rowbot().conversations().delete(bot.conversation().id());
        assertThat(user("git worktree list")).hasLineCount(1);
    }

    @Test
    void aChildThatChangesNothingLeavesNothingAndNoHookRuns() {
        user("mkdir .git/hooks; for hook in post-checkout reference-transaction; do printf '#!/bin/sh\\ntouch "
                + bot.home() + "/ran' > .git/hooks/$hook; done; chmod +x .git/hooks/*");

        assertThat(delegate("cat a.txt").output()).contains("changed nothing");

        assertThat(user("git worktree list")).hasLineCount(1);
        assertThat(bot.home().resolve("ran")).doesNotExist();
    }

    @Test
    void outsideACodeFolderTheChildDoesNotStart() {
        user("mv .git ../away");

        assertThat(delegate("touch made").output()).contains("needs a git worktree");
        assertThat(file("made")).doesNotExist();
    }
}
