package dev.rowbot.adapters.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.domain.agent.Budget;
import dev.rowbot.domain.agent.Profile;
import dev.rowbot.domain.approval.ApprovalLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkdownProfilesTest {
    @TempDir
    Path folder;

    private Profile read(String fields) throws IOException {
        return new MarkdownProfiles()
                .read(Files.writeString(folder.resolve("helper.md"), "---\n" + fields + "\n---\nBe brief.\n"));
    }

    @Test
    void everyFieldIsRead() throws IOException {
        Profile profile = read("""
                name: reviewer
                description: Reviews
                model: openai:gpt-5
                capability: Read only
                tools: files, run_command
                denied_skills: [deploy]
                workspace: read-only
                approvals: auto # at most
                max-steps: 5
                max-tokens: 20,000
                max-time: 2m""");

        assertThat(profile)
                .isEqualTo(new Profile(
                        "reviewer",
                        "Reviews",
                        "Be brief.",
                        "openai:gpt-5",
                        Profile.Capability.READ_ONLY,
                        List.of("files", "run_command"),
                        List.of("deploy"),
                        Profile.WorkspacePolicy.READ_ONLY,
                        ApprovalLevel.AUTO,
                        new Budget(5, 20_000L, Duration.ofMinutes(2))));
    }

    @Test
    void anEmptyListOfToolsAllowsNoneAndNoListAllowsAll() throws IOException {
        assertThat(read("tools:").tools()).isEmpty();
        assertThat(read("").tools()).isNull();
        assertThat(read("").name()).isEqualTo("helper");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            capabilty: read-only     | capabilty is not known
            capability: readonly     | one of read-only, write, orchestrator
            denied-skills: [a, b     | not a list
            max-steps: many          | whole number
            max-time: 5              | not a length of time
            """)
    void aMistakeNeverPassesForNoLimit(String field, String message) {
        assertThatThrownBy(() -> read(field)).hasMessageContaining(message);
    }
}
