package dev.rowbot.ports.search;

import java.util.List;
import java.util.function.Predicate;

/** A fixed list of things, ready to be searched. Thread-safe; it holds nothing that needs closing. */
public interface Ranking<T> {
    /**
     * Returns at most {@code limit} of the items that {@code allowed} accepts, best first. Those that the query names
     * exactly come first, and those that have nothing to do with it are left out. A query is text, never syntax.
     */
    List<T> best(String query, int limit, Predicate<T> allowed);

    /**
     * Waits for any indexing that goes on in the background. A search before that may rank by words alone.
     *
     * @return this ranking
     */
    default Ranking<T> completed() {
        return this;
    }
}
