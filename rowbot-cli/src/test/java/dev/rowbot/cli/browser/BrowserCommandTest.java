package dev.rowbot.cli.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.cli.CliExtension;
import dev.rowbot.testkit.web.TestSite;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BrowserCommandTest {
    @RegisterExtension
    final CliExtension cli = new CliExtension();

    @AutoClose
    private final TestSite app = new TestSite().page("/", "<h1>Hello</h1>");

    @Test
    void anAllowedAddressIsListedAndRemovedFromAnotherProcess() {
        cli.scripted().calls("fetch_page", Map.of("url", app.address())).says("Done.");
        assertThat(cli.run("run", "--conversation", "c", "Look").status()).isEqualTo(3);
        cli.run(
                "approvals",
                "approve",
                String.valueOf(cli.run("approvals", "list", "--output", "json")
                        .rows()
                        .get(0)
                        .get("id")));
        assertThat(cli.run("resume", "c", "--output", "json").out()).contains("# Hello");

        assertThat(cli.run("browser", "list", "--output", "json").rows())
                .singleElement()
                .satisfies(row ->
                        assertThat(row).containsEntry("address", app.address()).containsKeys("by", "until"));
        assertThat(cli.run("browser", "remove", app.address()).status()).isZero();
        assertThat(cli.run("browser").out()).contains("No local address is allowed");
        assertThat(cli.run("browser", "remove", app.address()).status()).isEqualTo(1);
    }

    @Test
    void searchIsOfferedOnceAServerIsSet() {
        app.file(
                "/search", "{\"results\": [{\"title\": \"Oars\", \"url\": \"https://oars.example\"}]}".getBytes(UTF_8));
        cli.run("config", "set", "search.searxng-url", app.address());
        cli.scripted().calls("web_search", Map.of("query", "oars")).says("Done.");

        assertThat(cli.run("run", "Find oars", "--output", "json").out()).contains("https://oars.example");
    }

    @Test
    void takingOverNeedsASessionAndTheDoctorNamesAWrongProgram() {
        assertThat(cli.run("browser", "take-over").status()).isEqualTo(2);

        cli.run("config", "set", "browser.program", "/no/such/chromium");
        assertThat(cli.run("doctor").out()).contains("/no/such/chromium was not found");
    }
}
