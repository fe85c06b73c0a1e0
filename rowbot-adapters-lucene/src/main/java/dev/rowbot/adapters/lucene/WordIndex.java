package dev.rowbot.adapters.lucene;

import dev.rowbot.ports.search.Searchable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lucene's analysis and BM25 over a list of items. It scores every item, because a blend needs them all. The postings are
 * plain arrays: for an index that is built anew by each process, Lucene's writer and codecs cost far more than they save.
 */
final class WordIndex {
    private static final float NAME_WEIGHT = 0.6f;
    private static final float DESCRIPTION_WEIGHT = 0.6f;
    private static final float GROUP_WEIGHT = 0.4f;
    private static final float WHOLE_NAME_BONUS = 0.7f;

    /** Words that ask for something without saying what. */
    private static final String FILLERS =
            "please can need want like help provide give tell show also use specific will know";

    private static final float FILLER_WEIGHT = 0.05f;

    private final EnglishWords analyzer = new EnglishWords();
    private final Set<String> fillers = Set.copyOf(analyzer.terms(FILLERS));
    private final WordField all;
    private final WordField names;
    private final WordField descriptions;
    private final WordField groups;

    /** For each item, what its name scores against itself. */
    private final float[] wholeName;

    WordIndex(List<Searchable> texts) {
        all = new WordField(texts.size());
        names = new WordField(texts.size());
        descriptions = new WordField(texts.size());
        groups = new WordField(texts.size());
        Map<String, List<String>> known = new HashMap<>();
        for (int item = 0; item < texts.size(); item++) {
            Searchable text = texts.get(item);
            index(item, text.name(), known, names, all, all);
            index(item, text.description(), known, descriptions, all);
            index(item, text.group(), known, groups, all);
            index(item, text.details(), known, all);
        }
        wholeName = new float[texts.size()];
        names.terms().forEach(term -> names.score(term, 1, wholeName));
    }

    /** Returns each item's score, which is zero if it shares no word with {@code query}. */
    float[] scores(String query) {
        float[] scores = new float[wholeName.length];
        float[] name = new float[wholeName.length];
        Map<String, Integer> counts = new LinkedHashMap<>();
        analyzer.terms(query).forEach(term -> counts.merge(term, 1, Integer::sum));
        counts.forEach((term, count) -> {
            float weight = fillers.contains(term) ? FILLER_WEIGHT : 1 + (float) Math.log(count);
            all.score(term, weight, scores);
            names.score(term, weight * NAME_WEIGHT, scores);
            descriptions.score(term, weight * DESCRIPTION_WEIGHT, scores);
            groups.score(term, weight * GROUP_WEIGHT, scores);
            names.score(term, Math.min(1, weight), name);
        });
        for (int at = 0; at < scores.length; at++) {
            // "Write a file" covers all of write_file, but only half of write_file_in_chunks.
            float covered = name[at] == 0 ? 0 : name[at] / wholeName[at];
            scores[at] *= 1 + WHOLE_NAME_BONUS * covered * covered;
        }
        return scores;
    }

    /** Catalogs repeat themselves, so each word is analysed once and is then {@code known}. */
    private void index(int item, String text, Map<String, List<String>> known, WordField... fields) {
        for (String word : text.split(" ", -1)) {
            for (String term : known.computeIfAbsent(word, analyzer::terms)) {
                for (WordField field : fields) {
                    field.add(item, term);
                }
            }
        }
    }
}
