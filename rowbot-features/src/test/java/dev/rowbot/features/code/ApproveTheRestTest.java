package dev.rowbot.features.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.action.Action;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class ApproveTheRestTest extends CodeFixture {
    private static final Map<String, String> COVERED = Map.of(
            "git commit -am 'fix it'", "committing",
            "git -c user.name=Me commit -m x", "committing",
            "git add -A", "committing",
            "git switch -c topic", "creating or switching branches",
            "git checkout -b topic", "creating or switching branches",
            "git checkout main", "creating or switching branches",
            "make test", "running detected checks",
            "touch c.txt", "plain commands",
            "echo x > c.txt", "plain commands",
            "python3 tool.py", "plain commands");
    private static final List<String> NEVER_COVERED = List.of(
            "git push",
            "gh pr create --fill",
            "git merge topic",
            "git pull",
            "git revert HEAD",
            "git reset HEAD~1",
            "git checkout a.txt",
            "git checkout -- .",
            "git stash",
            "git branch -D topic",
            "git commit --amend -m x",
            "git -c core.hooksPath=hooks commit -m x",
            "npm install left-pad",
            "pip install requests",
            "rm a.txt",
            "curl http://localhost:1",
            "npm start",
            "touch ../outside",
            "(cd .. && make test)",
            "(cd /usr && make test)",
            "git -C /usr commit -m x",
            "sudo make test",
            "cat .env",
            "echo x > .git/config");

    record Script(List<String> parts, String joint, String folder) {}

    @BeforeProperty
    void setUp() {
        commitTheProject();
        user("echo 'test:' > Makefile");
    }

    @AfterProperty
    void cleanUp() {
        bot.close();
    }

    @Example
    void itIsOfferedForExactlyTheLocalKinds() {
        COVERED.forEach((command, kind) ->
                assertThat(describe(command).repeatKind()).as(command).isEqualTo(kind));
        NEVER_COVERED.forEach(command ->
                assertThat(describe(command).repeatKind()).as(command).isNull());
    }

    @Property(tries = 400, seed = "6")
    void aScriptIsCoveredOnlyIfAllOfItIsOfOneKindAndRunsInTheCodeFolder(@ForAll("scripts") Script script) {
        Set<String> kinds = script.parts.stream()
                .map(command -> COVERED.getOrDefault(command, "never"))
                .collect(Collectors.toSet());
        boolean oneKind = kinds.size() == 1 && !kinds.contains("never") && script.folder.equals(".");

        Action action = describe(Map.of("command", String.join(script.joint, script.parts), "cwd", script.folder));

        assertThat(action.repeatKind()).isEqualTo(oneKind ? kinds.iterator().next() : null);
    }

    @Provide
    Arbitrary<Script> scripts() {
        Arbitrary<String> part = Arbitraries.frequencyOf(
                Tuple.of(4, Arbitraries.of(new TreeSet<>(COVERED.keySet()))),
                Tuple.of(1, Arbitraries.of(NEVER_COVERED)));
        return Combinators.combine(
                        part.list().ofMinSize(1).ofMaxSize(3),
                        Arbitraries.of(" && ", "; ", " || ", "\n", "; ls; "),
                        Arbitraries.of(".", ".", ".", "..", "/usr"))
                .as(Script::new);
    }
}
