package dev.rowbot.ports.search;

import java.util.List;
import java.util.function.Function;

/** Orders things by how well they fit a request in plain words. Thread-safe, and creating one starts nothing. */
public interface Ranker {
    /** Prepares to search {@code items}. That is costly, now or at the first search, so keep the result until the items change. */
    <T> Ranking<T> index(List<T> items, Function<T, Searchable> words);
}
