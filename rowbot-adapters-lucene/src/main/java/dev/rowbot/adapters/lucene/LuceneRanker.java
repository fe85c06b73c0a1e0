package dev.rowbot.adapters.lucene;

import dev.rowbot.ports.search.Embedder;
import dev.rowbot.ports.search.Ranker;
import dev.rowbot.ports.search.Ranking;
import dev.rowbot.ports.search.Searchable;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Ranks with BM25 and, if it is given an {@link Embedder}, by meaning as well. */
public final class LuceneRanker implements Ranker {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final @Nullable Embedder embedder;
    private final Duration patience;

    /** Ranks by words alone. */
    public LuceneRanker() {
        this(null, PATIENCE);
    }

    /**
     * Also ranks by meaning. Vectors are computed in the background from the first search that needs them.
     * Searches wait for them for three seconds, and after that go by words until they are ready. So they do if the embedder fails.
     */
    public LuceneRanker(Embedder embedder) {
        this(embedder, PATIENCE);
    }

    LuceneRanker(@Nullable Embedder embedder, Duration patience) {
        this.embedder = embedder;
        this.patience = patience;
    }

    @Override
    public <T> Ranking<T> index(List<T> items, Function<T, Searchable> words) {
        List<Searchable> texts = items.stream().map(words).toList();
        MeaningIndex meaning = embedder == null || texts.isEmpty() ? null : new MeaningIndex(embedder, texts, patience);
        return new BlendedRanking<>(List.copyOf(items), texts, meaning);
    }
}
