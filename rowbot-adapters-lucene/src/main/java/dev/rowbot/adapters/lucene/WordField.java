package dev.rowbot.adapters.lucene;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.SmallFloat;

/** Which items hold which terms in one part of their text, such as the name. Once filled, it may be shared by threads. */
final class WordField {
    private final Similarity bm25 = new BM25Similarity(1, 0.6f);
    private final Map<String, Postings> postings = new HashMap<>();
    private final int[] lengths;
    private int filledItems;
    private long totalLength;

    WordField(int items) {
        lengths = new int[items];
    }

    /** Items must come in their order. */
    void add(int item, String term) {
        postings.computeIfAbsent(term, first -> new Postings()).add(item);
        filledItems += lengths[item]++ == 0 ? 1 : 0;
        totalLength++;
    }

    Set<String> terms() {
        return postings.keySet();
    }

    /** Adds what each item earns for {@code term} to its score. */
    void score(String term, float weight, float[] scores) {
        Postings found = postings.get(term);
        if (found == null) {
            return;
        }
        Similarity.SimScorer scorer = bm25.scorer(
                weight,
                new CollectionStatistics("", lengths.length, filledItems, totalLength, totalLength),
                new TermStatistics(new BytesRef(term), found.size, found.size));
        for (int at = 0; at < found.size; at++) {
            int item = found.items[at];
            scores[item] += scorer.score(found.counts[at], SmallFloat.intToByte4(lengths[item]));
        }
    }

    private static final class Postings {
        int[] items = new int[1];
        int[] counts = new int[1];
        int size;

        void add(int item) {
            if (size == 0 || items[size - 1] != item) {
                if (size == items.length) {
                    items = Arrays.copyOf(items, 2 * size);
                    counts = Arrays.copyOf(counts, 2 * size);
                }
                items[size++] = item;
            }
            counts[size - 1]++;
        }
    }
}
