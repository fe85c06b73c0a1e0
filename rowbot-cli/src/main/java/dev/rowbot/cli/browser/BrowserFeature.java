package dev.rowbot.cli.browser;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.browser.PlaywrightBrowser;
import dev.rowbot.adapters.fetch.JsoupFetcher;
import dev.rowbot.adapters.fetch.SearchService;
import dev.rowbot.adapters.fetch.SystemNetwork;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.browser.BrowserTools;
import dev.rowbot.features.media.PageCamera;
import dev.rowbot.features.web.AddressPolicy;
import dev.rowbot.features.web.WebTools;
import dev.rowbot.ports.browser.Browser;
import dev.rowbot.ports.document.TextExtractor;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.web.Network;
import dev.rowbot.ports.web.WebSearch;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fetching pages, web search and the browser. */
public final class BrowserFeature extends Feature {
    private static final Setting<Optional<String>> SEARXNG = Setting.optional(
            "search.searxng-url",
            "A SearXNG server for web_search. Without one, the secret BRAVE_API_KEY or TAVILY_API_KEY sets it up.",
            text -> WebAddress.parse(text).toString());

    private static final Setting<Optional<String>> PROGRAM =
            Setting.text("browser.program", "The Chromium, Chrome or Edge to use, in place of the one on the PATH.");
    private static final Setting<Boolean> SANDBOX =
            Setting.flag("browser.sandbox", true, "Whether Chromium runs in its own sandbox. As root it never does.");

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("browser", BrowserCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                Slash.of("browser", "Manage allowed local addresses, or take the browser over", BrowserCommand.class));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(PROGRAM, SANDBOX, SEARXNG);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.tools(WebTools.using(injector.getInstance(AddressPolicy.class), new JsoupFetcher())
                .reading(injector.getInstance(TextExtractor.class))
                .searching(() -> search(injector)));
        builder.tools(injector.getInstance(BrowserTools.class));
    }

    @Override
    public String status(Conversation conversation, Injector injector) {
        return injector.getInstance(BrowserTools.class).isTakenOver(conversation.id()) ? "You have the browser" : "";
    }

    @Override
    public List<Check> checks(Injector injector) {
        try {
            return List.of(
                    injector.getInstance(Browser.class).isInstalled()
                            ? Check.ok("browser", "Chromium is installed.")
                            : Check.warning(
                                    "browser",
                                    "No Chromium was found. Install it, or approve its download when a page is first opened."));
        } catch (RowbotException e) {
            return List.of(Check.failed("browser", e.getMessage()));
        }
    }

    @Provides
    @Singleton
    Browser browser(Processes processes, Folders folders, Settings settings) {
        var browser = new PlaywrightBrowser(
                processes, folders.data().resolve("browser"), folders.data().resolve("cache"));
        settings.get(PROGRAM).ifPresent(browser::program);
        return settings.get(SANDBOX) ? browser : browser.withoutSandbox();
    }

    @Provides
    @Singleton
    BrowserTools tools(Browser browser, AddressPolicy policy) {
        return BrowserTools.using(browser, policy, new LocalDisk());
    }

    @Provides
    PageCamera camera(BrowserTools tools) {
        return tools;
    }

    @Provides
    @Singleton
    AddressPolicy policy(Store store, Network network) {
        return new AddressPolicy(store, network);
    }

    @Provides
    Network network() {
        return new SystemNetwork();
    }

    private static Optional<WebSearch> search(Injector injector) {
        Secrets secrets = injector.getInstance(Secrets.class);
        return injector.getInstance(Settings.class)
                .get(SEARXNG)
                .<WebSearch>map(address -> SearchService.searxng(address))
                .or(() -> secrets.get("BRAVE_API_KEY").map(key -> SearchService.brave(key)))
                .or(() -> secrets.get("TAVILY_API_KEY").map(key -> SearchService.tavily(key)));
    }
}
