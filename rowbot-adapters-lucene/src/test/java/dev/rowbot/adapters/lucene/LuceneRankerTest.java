package dev.rowbot.adapters.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.search.Embedder;
import dev.rowbot.ports.search.Ranking;
import dev.rowbot.ports.search.Searchable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LuceneRankerTest {
    private static final List<Searchable> TOOLS = List.of(
            new Searchable("search", "wiki", "Finds pages.", ""),
            new Searchable("create_issue", "github", "Opens an issue in a repository.", "title labels"),
            new Searchable("create_issue", "jira", "Opens a ticket in a project.", "summary sprint"),
            new Searchable("list_issues", "github", "Lists issues. Call create_issue to add one.", ""),
            new Searchable("search_issues", "github", "Searches for issues.", ""),
            new Searchable("getForecast", "weather", "Tomorrow's temperature.", "city"),
            new Searchable("tickets", "rail", "查询火车余票信息", ""));

    private final Ranking<Searchable> ranking = new LuceneRanker().index(TOOLS, tool -> tool);

    @ParameterizedTest
    @CsvSource({
        "forecasts, weather/getForecast",
        "which sprint, jira/create_issue",
        "open an issue on GitHub, github/create_issue",
        "火车, rail/tickets",
        "TÉMPERATURE, weather/getForecast",
        "jira__create_issue, jira/create_issue",
        "Search, wiki/search",
        "search for issues, github/search_issues",
        "name:(forecast*) AND \"~, weather/getForecast"
    })
    void theBestFitComesFirst(String query, String expected) {
        assertThat(names(ranking, query, 1)).containsExactly(expected);
    }

    @Test
    void everyExactNameComesBeforeNamesakesAndNearMisses() {
        assertThat(names(ranking, "create_issue, getForecast and search", 4))
                .containsSequence("weather/getForecast", "wiki/search")
                .contains("github/create_issue", "jira/create_issue");
    }

    @Test
    void eachRequestOfAQueryGetsItsAnswer() {
        assertThat(names(ranking, "List the GitHub issues of the repository. Then look at some city", 2))
                .containsExactlyInAnyOrder("github/list_issues", "weather/getForecast");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "?!", "zebra", "the"})
    void nothingUnrelatedIsReturned(String query) {
        assertThat(names(ranking, query, 5)).isEmpty();
    }

    @Test
    void whatIsNotAllowedIsNeverReturnedAndTakesNoPlace() {
        assertThat(ranking.best("github__create_issue", 1, tool -> !tool.group().equals("github")))
                .containsExactly(TOOLS.get(2));
    }

    @Test
    void anEmptyCatalogAndAHugeQueryAreSearchedLikeAnyOther() {
        String huge =
                IntStream.range(0, 100_000).mapToObj(n -> "w" + n).collect(Collectors.joining(" ", "forecast ", ""));

        assertThat(names(ranking, huge, 5)).containsExactly("weather/getForecast");
        assertThat(names(new LuceneRanker().index(List.<Searchable>of(), tool -> tool), huge, 5))
                .isEmpty();
    }

    @Test
    void searchGoesByWordsUntilTheVectorsAreReady() {
        var model = new CompletableFuture<Void>();
        Ranking<Searchable> blended =
                new LuceneRanker(new WeatherSense(model), Duration.ZERO).index(TOOLS, tool -> tool);

        assertThat(names(blended, "sprint", 5)).containsExactly("jira/create_issue");
        assertThat(names(blended, "umbrella", 5)).isEmpty();
        model.complete(null);
        assertThat(names(blended.completed(), "umbrella", 5)).containsExactly("weather/getForecast");
    }

    @Test
    void aQueryOfNamesNeedsNoModel() {
        var model = new CompletableFuture<Void>();
        var asked = new WeatherSense(model);
        Ranking<Searchable> blended = new LuceneRanker(asked, Duration.ofDays(1)).index(TOOLS, tool -> tool);

        assertThat(names(blended, "select:list_issues, weather__getForecast", 2))
                .containsExactly("github/list_issues", "weather/getForecast");
        assertThat(model.getNumberOfDependents()).isZero();
    }

    @Test
    void searchGoesByWordsIfTheModelCannotRun() {
        var ranker =
                new LuceneRanker(new WeatherSense(CompletableFuture.failedFuture(new RowbotException("No model."))));

        assertThat(names(ranker.index(TOOLS, tool -> tool).completed(), "sprint", 5))
                .containsExactly("jira/create_issue");
    }

    private static List<String> names(Ranking<Searchable> ranking, String query, int limit) {
        return ranking.best(query, limit, tool -> true).stream()
                .map(tool -> tool.group() + "/" + tool.name())
                .toList();
    }

    /** Knows one thing about a text: whether it is about the weather. */
    private record WeatherSense(CompletableFuture<Void> loaded) implements Embedder {
        @Override
        public float[] request(String text) {
            loaded.join();
            return text.matches(".*(umbrella|weather|Forecast).*") ? new float[] {1, 0} : new float[] {0, 1};
        }

        @Override
        public float[] document(String text) {
            return request(text);
        }
    }
}
