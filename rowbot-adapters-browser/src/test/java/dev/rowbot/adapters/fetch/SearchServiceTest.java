package dev.rowbot.adapters.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.ports.web.WebSearch.Hit;
import dev.rowbot.testkit.web.TestSite;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SearchServiceTest {
    private static final Hit HIT = new Hit("Oars", "https://oars.example/", "All about oars");

    @AutoClose
    private final TestSite service = new TestSite();

    private final List<String> keys = new CopyOnWriteArrayList<>();

    private void answers(String path, String keyHeader, String json) {
        service.on(path, exchange -> {
            keys.addAll(exchange.getRequestHeaders().getOrDefault(keyHeader, List.of()));
            TestSite.send(exchange, 200, json.replace('\'', '"').getBytes(UTF_8));
        });
    }

    @Test
    void searxngIsAskedForJsonAndItsResultsAreCapped() {
        answers(
                "/search",
                "Authorization",
                "{'results':[{'title':'Oars','url':'https://oars.example/','content':'All about oars'},{'url':'x'}]}");

        assertThat(SearchService.searxng(service.url("/")).search("oars & é", 1))
                .containsExactly(HIT);
        assertThat(service.requests()).containsExactly("GET /search?q=oars+%26+%C3%A9&format=json");
    }

    @Test
    void braveGetsItsKeyAndLosesItsMarkup() {
        answers(
                "/res/v1/web/search",
                "X-Subscription-Token",
                "{'web':{'results':[{'title':'Oars','url':'https://oars.example/','description':'All about <strong>oars</strong>'}]}}");

        assertThat(SearchService.brave("k1").at(service.url("")).search("oars", 5))
                .containsExactly(HIT);
        assertThat(keys).containsExactly("k1");
    }

    @Test
    void tavilyGetsAPostWithItsKey() {
        answers(
                "/search",
                "Authorization",
                "{'results':[{'title':'Oars','url':'https://oars.example/','content':'All about oars'}]}");

        assertThat(SearchService.tavily("k2").at(service.url("")).search("oars", 5))
                .containsExactly(HIT);
        assertThat(keys).containsExactly("Bearer k2");
        assertThat(service.requests()).containsExactly("POST /search {\"query\":\"oars\",\"max_results\":5}");
    }

    @Test
    void aRefusalOrAStrangeAnswerSaysWhatToCheck() {
        assertThatThrownBy(() -> SearchService.brave("k").at(service.url("")).search("x", 1))
                .hasMessageContaining("BRAVE_API_KEY");
        service.page("/search", "<html>Welcome");
        assertThatThrownBy(() -> SearchService.searxng(service.url("")).search("x", 1))
                .hasMessageContaining("Check the address");
    }
}
