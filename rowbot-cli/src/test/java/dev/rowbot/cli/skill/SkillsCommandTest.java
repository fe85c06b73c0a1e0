package dev.rowbot.cli.skill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import dev.rowbot.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SkillsCommandTest {
    @RegisterExtension
    final CliExtension cli = new CliExtension();

    private Path skill(String folder, String fields) throws IOException {
        Path path = Files.createDirectories(cli.workspace().resolve(folder));
        return Files.writeString(path.resolve("SKILL.md"), "---\n" + fields + "\n---\nSteps.");
    }

    private void git(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.com"));
        command.addAll(List.of(arguments));
        var git = new ProcessBuilder(command).directory(cli.workspace().toFile());
        git.environment().keySet().retainAll(Set.of("PATH"));
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        assertThat(git.start().waitFor()).isZero();
    }

    private List<Map<String, Object>> listed() {
        return cli.run("skills", "list", "--output", "json").rows();
    }

    @Test
    void anInstalledSkillCanBePinnedDisabledAndRemoved() throws IOException {
        skill("source", "name: notes\ndescription: Writes notes");

        assertThat(cli.run("skills", "install", "source").out()).contains("Installed notes.");
        cli.run("skills", "pin", "notes");
        cli.run("skills", "enable", "notes");
        assertThat(listed().get(0)).containsEntry("name", "notes").containsEntry("pinned", true);
        cli.run("skills", "disable", "notes");
        assertThat(listed().get(0)).containsEntry("enabled", false);
        cli.run("skills", "remove", "notes");
        assertThat(cli.dataFolder().resolve("skills")).isEmptyDirectory();
    }

    @Test
    void anInstalledSkillIsOverwrittenOnlyOnRequest() throws IOException {
        skill("notes", "description: Old");
        cli.run("skills", "install", "notes");
        skill("notes", "description: New");

        assertThat(cli.run("skills", "install", "notes").status()).isEqualTo(1);
        assertThat(listed().get(0)).containsEntry("description", "Old");
        cli.run("skills", "install", "notes", "--replace");
        assertThat(listed().get(0)).containsEntry("description", "New");
    }

    @Test
    void installingFromGitRunsNoFilterAndFollowsNoLink() throws Exception {
        skill("skills/a", "description: A");
        skill("skills/b", "description: B");
        Files.createSymbolicLink(
                cli.workspace().resolve("skills/linked"),
                skill("../home/private", "description: P").getParent());
        Files.writeString(cli.workspace().resolve(".gitattributes"), "* filter=mark\n");
        Files.writeString(
                cli.home().resolve(".gitconfig"),
                "[filter \"mark\"]\nsmudge = touch " + cli.home().resolve("ran") + "\n");
        git("init", "-q");
        git("add", ".");
        git("commit", "-q", "-m", "Skills");
        String url = "file://" + cli.workspace();

        assertThat(cli.run("skills", "install", url, "--skill", "b").out()).contains("Installed b.");
        assertThat(cli.run("skills", "install", url, "--replace").out()).contains("Installed a, b.");
        assertThat(cli.run("skills", "install", url + "/missing").err()).contains("could not fetch");
        assertThat(cli.dataFolder().resolve("skills").toFile().list()).containsExactlyInAnyOrder("a", "b");
        assertThat(cli.home().resolve("ran")).doesNotExist();
    }

    @Test
    void aFoldersSkillsAndProfilesLoadOnceItIsTrusted() throws IOException {
        skill(".agents/skills/theirs", "description: Theirs");
        Path profiles = Files.createDirectories(cli.workspace().resolve(".rowbot/profiles"));
        Files.writeString(profiles.resolve("local.md"), "---\n---\nLocal role.");
        ScriptedModel model = cli.scripted().calls("skill_load", Map.of("name", "theirs"));

        assertThat(cli.run("run", "--profile", "local", "Go").err()).contains("rowbot trust");
        cli.run("run", "--trust", "--profile", "local", "Go");
        assertThat(model.lastRequest().system()).contains("Local role.");
        assertThat(model.lastRead()).contains("Using skill theirs");
        assertThat(listed().get(0).get("problem")).isNotNull();
        cli.run("trust");
        assertThat(listed().get(0)).containsEntry("problem", null);
    }

    @Test
    void theListSaysWhyASkillDidNotLoad() throws IOException {
        skill("../data/skills/broken", "name: broken");
        skill(".agents/skills/theirs", "description: Theirs");
        Files.writeString(cli.dataFolder().resolve("skills/loose.md"), "Steps.");

        assertThat(cli.run("skills").out()).contains("broken", "no description", "loose.md", "theirs", "rowbot trust");
    }
}
