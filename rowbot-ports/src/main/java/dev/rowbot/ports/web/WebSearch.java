package dev.rowbot.ports.web;

import java.util.List;

/** A search service that the user has set up. Thread-safe. */
public interface WebSearch {
    /** One result, in plain text. */
    record Hit(String title, String url, String snippet) {}

    /** The service's name, for people. */
    String name();

    /**
     * Returns at most {@code limit} results, the best first.
     *
     * @throws dev.rowbot.domain.RowbotException if the service cannot be reached or refuses
     */
    List<Hit> search(String query, int limit);
}
