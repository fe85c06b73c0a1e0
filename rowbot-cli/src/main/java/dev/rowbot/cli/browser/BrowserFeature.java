package dev.rowbot.cli.browser;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.fetch.JsoupFetcher;
import dev.rowbot.adapters.fetch.SearchService;
import dev.rowbot.adapters.fetch.SystemNetwork;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.web.AddressPolicy;
import dev.rowbot.features.web.WebTools;
import dev.rowbot.ports.document.TextExtractor;
import dev.rowbot.ports.secret.Secrets;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.web.Network;
import dev.rowbot.ports.web.WebSearch;
import java.util.List;
import java.util.Optional;

/** Fetching pages, web search and the browser. */
public final class BrowserFeature extends Feature {
    private static final Setting<Optional<String>> SEARXNG = Setting.optional(
            "search.searxng-url",
            "A SearXNG server for web_search. Without one, the secret BRAVE_API_KEY or TAVILY_API_KEY sets it up.",
            text -> WebAddress.parse(text).toString());

    @Override
    public List<Setting<?>> settings() {
        return List.of(SEARXNG);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        var policy = new AddressPolicy(injector.getInstance(Store.class), injector.getInstance(Network.class));
        builder.tools(WebTools.using(policy, new JsoupFetcher())
                .reading(injector.getInstance(TextExtractor.class))
                .searching(() -> search(injector)));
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
