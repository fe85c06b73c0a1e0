package dev.rowbot.features.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PullRequestTest extends CodeFixture {
    @BeforeEach
    void push() {
        user(
                "git init -q --bare ../remote.git; git remote add origin ../remote.git; git switch -qc topic; git push -qu origin topic; mkdir ../bin; ln -s $(which git) ../bin");
    }

    private void gh(String script) throws IOException {
        Path program = Files.writeString(bot.home().resolve("bin/gh"), "#!/bin/sh\n" + script);
        assertThat(program.toFile().setExecutable(true)).isTrue();
        environment.put("PATH", program.getParent() + ":" + environment.get("PATH"));
    }

    private Step open(Map<String, Object> arguments) {
        return bot.call("open_pull_request", arguments);
    }

    @Test
    void itAsksAndOpensADraftWithTheTextAsItStands() throws IOException {
        gh(
                "printf '%s\\n' \"$@\" \"$GH_TOKEN$OPENAI_API_KEY\" > ../called; cat >> ../called; echo https://example.com/pull/1");
        environment.putAll(Map.of("GH_TOKEN", "token-for-gh", "OPENAI_API_KEY", "not-for-gh"));
        bot.conversation().level(ApprovalLevel.ASK);

        Step card = open(Map.of("title", "--web $(id)", "body", "Uses " + KEY));
        assertThat(action(card).title()).isEqualTo("Open a pull request?");
        assertThat(action(card).repeatKind()).isNull();

        assertThat(bot.approve(card).output()).isEqualTo("Opened https://example.com/pull/1");
        assertThat(bot.home().resolve("called"))
                .hasContent("pr\ncreate\n--title=--web $(id)\n--body-file=-\n--draft\ntoken-for-gh\nUses [secret KEY]");
    }

    @Test
    void itIsNoDraftWhenAskedAndGhsOwnFaultIsPassedOn() throws IOException {
        gh("echo \"refused $*\" >&2; exit 1");

        assertThat(open(Map.of("title", "Fix", "draft", false, "base", "main")).output())
                .contains("refused pr create", "--base=main")
                .doesNotContain("--draft");
    }

    @Test
    void signedOutItSaysHowToSignIn() throws IOException {
        gh("exit 4");

        assertThat(open(Map.of("title", "Fix")).output()).contains("not signed in", "gh auth login");
    }

    @Test
    void withoutGhItSaysWhereToGetIt() {
        environment.put("PATH", bot.home().resolve("bin").toString());

        assertThat(open(Map.of("title", "Fix")).output()).contains("need gh", "cli.github.com");
    }

    @Test
    void itNeverPushes() throws IOException {
        gh("touch ../called");
        user("git commit -q --allow-empty -m second");

        assertThat(open(Map.of("title", "Fix")).output()).contains("git push -u origin topic");
        assertThat(bot.home().resolve("called")).doesNotExist();
    }
}
