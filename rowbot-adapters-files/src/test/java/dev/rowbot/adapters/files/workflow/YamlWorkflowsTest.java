package dev.rowbot.adapters.files.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.workflow.Schedule;
import dev.rowbot.domain.workflow.Workflow;
import dev.rowbot.domain.workflow.WorkflowStep;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlWorkflowsTest {
    private static final String WHOLE = """
            description: Morning news
            approvals: auto
            profile: read-only
            channel: Telegram
            schedule: "0 9 * * *"
            timezone: europe/berlin
            steps:
              - id: News
                prompt: |
                  Read the news.
                  Be brief.
                timeout: 5m
              - notify: "{{ news }}"
                as_file: news.md
                files: a.txt
            """;

    @TempDir
    Path folder;

    private final YamlWorkflows files = new YamlWorkflows((schedule, after) -> {
        if (schedule.cron().equals("never")) {
            throw new RowbotException("No schedule.");
        }
        return after;
    });

    private Workflow read(byte[] bytes) throws IOException {
        return files.read(Files.write(folder.resolve("morning.yaml"), bytes), (field, name) -> {
            if (field.equals("profile") && !name.equals("read-only")) {
                throw new RowbotException("No such profile.");
            }
        });
    }

    private Workflow read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    @Test
    void readsEveryField() throws IOException {
        assertThat(read(WHOLE))
                .isEqualTo(new Workflow(
                        "morning",
                        "Morning news",
                        ApprovalLevel.AUTO,
                        "read-only",
                        null,
                        null,
                        "telegram",
                        new Schedule("0 9 * * *", "Europe/Berlin"),
                        List.of(
                                new WorkflowStep(
                                        "news",
                                        WorkflowStep.Kind.PROMPT,
                                        "Read the news.\nBe brief.",
                                        Map.of("timeout", "5m"),
                                        List.of()),
                                new WorkflowStep(
                                        "step-2",
                                        WorkflowStep.Kind.NOTIFY,
                                        "{{ news }}",
                                        Map.of("as-file", "news.md"),
                                        List.of("a.txt")))));
    }

    @ParameterizedTest
    @CsvSource({"*/15 * * * *, ''", "@daily, ' # at midnight'"})
    void aScheduleNeedsNoQuotes(String cron, String comment) throws IOException {
        assertThat(read(WHOLE.replace("\"0 9 * * *\"", cron + comment))
                        .schedule()
                        .cron())
                .isEqualTo(cron);
    }

    @Test
    void readsAFileHoweverAnEditorSavedIt() throws IOException {
        Workflow plain = read(WHOLE);

        assertThat(read("\uFEFF" + WHOLE.replace("\n", "\r\n"))).isEqualTo(plain);
        assertThat(read(WHOLE.getBytes(StandardCharsets.UTF_16))).isEqualTo(plain);
        assertThat(read("\n# A comment\n---\n"
                        + WHOLE.replace("steps", "Steps")
                                .replace("  - ", "\u00A0 - ")
                                .strip()))
                .isEqualTo(plain);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                  | 1 | empty
            just words                                          | 1 | Expected fields
            description: x                                      | 1 | steps:
            steps: []                                           | 1 | 1 to 100
            name: a;stepz: []                                   | 2 | not a field
            name: a;name: b                                     | 2 | twice
            steps:;- prompt: a;approvals: yolo                  | 3 | not an approval level
            steps:;- prompt: a;timezone: Mars/Base              | 3 | not a time zone
            steps:;- prompt: a;schedule: never                  | 3 | No schedule
            steps:;- prompt: a;workspace: here                  | 3 | full path
            steps:;- delegate: a;  profile: nobody              | 3 | No such profile
            steps:;- prompt: a;- prompt: b: c                   | 3 | Not valid YAML
            steps:;- prompt: a;- notify: {{a}}                  | 3 | needs quotes
            steps:;- prompt: a;- prompt: a\1b                    | 3 | control characters
            steps:;- prompt: a;- id: b                          | 3 | exactly one
            steps:;- prompt: a;  notify: b                      | 2 | exactly one
            steps:;- prompt: a;- prompt:                        | 3 | 1 to 20,000
            steps:;- prompt: a;  to: slack                      | 3 | not a field of prompt
            steps:;- prompt: a;  timeout: soon                  | 3 | length of time
            steps:;- {id: a, prompt: a};- {id: A, prompt: b}    | 3 | Two steps
            steps:;- prompt: a;- prompt: Use {{b}};  id: b      | 3 | No earlier step
            steps:;- {id: a, prompt: a};- prompt: b;  then: a   | 4 | only goes forward
            steps:;- {id: a, prompt: a};- condition: a > 3      | 3 | STEP TEST TEXT
            steps:;- notify: a;  files: ["{{a}}"]               | 3 | cannot choose
            steps:;- notify: a;  as-file: ../a                  | 3 | plain name
            steps:;- prompt: !!java.io.File [a]                 | 2 | Not valid YAML
            steps: &a;- *a                                      | 1 | Expected fields
            """)
    void aFaultNamesItsLine(String lines, int line, String words) {
        assertThatThrownBy(() -> read(lines.replace(';', '\n')))
                .isInstanceOf(RowbotException.class)
                .hasMessageContaining("morning.yaml, line " + line + ": ")
                .hasMessageContaining(words);
    }

    @Test
    void refusesWhatIsTooLargeOrTooDeep() {
        assertThatThrownBy(() -> read("#".repeat(300_000))).hasMessageContaining("256 KB");
        assertThatThrownBy(() -> read("steps: " + "[".repeat(10_000))).isInstanceOf(RowbotException.class);
        assertThatThrownBy(() -> read("steps:\n" + "- prompt: a\n".repeat(101))).hasMessageContaining("1 to 100");
    }
}
