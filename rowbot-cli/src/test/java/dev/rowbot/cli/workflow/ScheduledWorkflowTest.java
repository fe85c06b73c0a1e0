package dev.rowbot.cli.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.cli.CliExtension;
import dev.rowbot.cli.Main;
import dev.rowbot.domain.workflow.Schedule;
import dev.rowbot.engine.json.Json;
import dev.rowbot.ports.store.Store;
import dev.rowbot.testkit.model.ModelServer;
import dev.rowbot.testkit.model.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real server processes, SQLite and Chromium. */
class ScheduledWorkflowTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @RegisterExtension
    final CliExtension cli = new CliExtension();

    private final ModelServer model = ModelServer.start();
    private Process server;

    @AfterEach
    void end() throws InterruptedException {
        kill();
        model.close();
    }

    @Test
    void aScheduledRunSurvivesKillsAndSendsItsReportToThePhoneThatApproves() throws Exception {
        saveWithAMissedTime();
        model.answers(Response.silence()).says("All is well.");

        serve();
        await().atMost(PATIENCE).until(() -> model.requests().size() == 1);
        kill();
        serve();
        await().atMost(PATIENCE).until(() -> cli.run("workflows", "runs").out().contains("waiting"));
        kill();

        assertThat(approveAndDownloadOnAPhone(serve())).isEqualTo("All is well.\n");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(
                                cli.run("workflows", "runs", "--output", "json").rows())
                        .extracting(run -> run.get("status"))
                        .containsExactly("done"));
        assertThat(model.requests()).hasSize(2);
    }

    private void saveWithAMissedTime() throws IOException {
        Instant missed = Instant.now().minus(Duration.ofHours(12));
        var schedule = new Schedule("0 " + missed.atZone(ZoneOffset.UTC).getHour() + " * * *", "UTC");
        Files.writeString(
                Files.createDirectories(cli.dataFolder().resolve("workflows")).resolve("daily.yaml"),
                """
                schedule: %s
                timezone: UTC
                steps:
                  - {id: report, prompt: Write the report.}
                  - approval: Send the report?
                  - {notify: "{{report}}", as-file: report.md}
                """.formatted(schedule.cron()));
        try (Store store = JdbcStore.sqlite(cli.dataFolder().resolve("rowbot.db"))) {
            store.shelf("workflow-schedules")
                    .put("daily", Json.write(Map.of("schedule", schedule, "until", missed.minus(Duration.ofHours(2)))));
        }
    }

    private static String approveAndDownloadOnAPhone(String link) throws IOException {
        try (Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
            Page phone = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(
                                    new LocalProcesses().find("chromium").orElseThrow())
                            .setArgs(List.of(
                                    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")))
                    .newPage(new Browser.NewPageOptions()
                            .setViewportSize(375, 760)
                            .setIsMobile(true)
                            .setHasTouch(true));
            phone.setDefaultTimeout((double) PATIENCE.toMillis());
            phone.navigate(link);
            phone.locator("[data-answer=approve]").tap();
            phone.locator(".notice", new Page.LocatorOptions().setHasText("sent you report.md"))
                    .getByText("Open")
                    .tap();
            phone.getByText("Sent to your devices").first().waitFor();
            return Files.readString(phone.waitForDownload(
                            () -> phone.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("Download"))
                                    .tap())
                    .path());
        }
    }

    /** Returns its pairing link. */
    private String serve() throws IOException {
        Path out = cli.home().resolve("serve.out");
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--port",
                "0",
                "--model",
                ModelServer.MODEL);
        builder.environment().putAll(cli.environment());
        builder.environment().putAll(model.environment());
        server = builder.directory(cli.workspace().toFile())
                .redirectOutput(out.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().atMost(PATIENCE).until(() -> Files.readString(out).contains("/pair/"));
        return Files.readString(out).replaceFirst("(?s).*(http://\\S+).*", "$1");
    }

    private void kill() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }
}
