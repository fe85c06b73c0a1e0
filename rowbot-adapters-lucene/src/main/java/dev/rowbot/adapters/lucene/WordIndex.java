package dev.rowbot.adapters.lucene;

import dev.rowbot.ports.search.Searchable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;

/** BM25 over a list of items, on the heap. It scores every item, because a blend needs them all. */
final class WordIndex {
    private static final String ALL = "all";
    private static final String NAME = "name";
    private static final String DESCRIPTION = "description";
    private static final String GROUP = "group";
    private static final float NAME_WEIGHT = 0.6f;
    private static final float DESCRIPTION_WEIGHT = 0.6f;
    private static final float GROUP_WEIGHT = 0.4f;
    private static final float WHOLE_NAME_BONUS = 0.7f;
    /** Words that ask for something without saying what. */
    private static final String FILLERS =
            "please can need want like help provide give tell show also use specific will know";

    private static final float FILLER_WEIGHT = 0.05f;

    private final EnglishWords analyzer = new EnglishWords();
    private final Set<String> fillers = analyzer.terms(FILLERS).keySet();
    private final IndexSearcher searcher;
    /** For each item, what its name scores against itself. */
    private final float[] wholeName;

    WordIndex(List<Searchable> texts) {
        wholeName = new float[texts.size()];
        try {
            searcher = new IndexSearcher(write(texts));
            searcher.setSimilarity(new BM25Similarity(1, 0.6f));
            Terms names = MultiTerms.getTerms(searcher.getIndexReader(), NAME);
            TermsEnum terms = names == null ? TermsEnum.EMPTY : names.iterator();
            for (BytesRef term = terms.next(); term != null; term = terms.next()) {
                add(NAME, term.utf8ToString(), 1, wholeName);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns each item's score, which is zero if it shares no word with {@code query}. */
    float[] scores(String query) {
        float[] scores = new float[wholeName.length];
        float[] name = new float[wholeName.length];
        analyzer.terms(query).forEach((term, count) -> {
            float weight = fillers.contains(term) ? FILLER_WEIGHT : 1 + (float) Math.log(count);
            add(ALL, term, weight, scores);
            add(NAME, term, weight * NAME_WEIGHT, scores);
            add(DESCRIPTION, term, weight * DESCRIPTION_WEIGHT, scores);
            add(GROUP, term, weight * GROUP_WEIGHT, scores);
            add(NAME, term, Math.min(1, weight), name);
        });
        for (int at = 0; at < scores.length; at++) {
            // "Write a file" covers all of write_file, but only half of write_file_in_chunks.
            float covered = name[at] == 0 ? 0 : name[at] / wholeName[at];
            scores[at] *= 1 + WHOLE_NAME_BONUS * covered * covered;
        }
        return scores;
    }

    private void add(String field, String term, float boost, float[] scores) {
        try {
            Weight weight = new TermQuery(new Term(field, term)).createWeight(searcher, ScoreMode.COMPLETE, boost);
            for (LeafReaderContext leaf : searcher.getLeafContexts()) {
                Scorer scorer = weight.scorer(leaf);
                while (scorer != null && scorer.iterator().nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    scores[leaf.docBase + scorer.docID()] += scorer.score();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DirectoryReader write(List<Searchable> texts) throws IOException {
        var counted = new FieldType();
        counted.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        var directory = new ByteBuffersDirectory();
        // Without merges, a document's number stays its place in the list.
        var config = new IndexWriterConfig(analyzer)
                .setMergePolicy(NoMergePolicy.INSTANCE)
                .setUseCompoundFile(false);
        try (var writer = new IndexWriter(directory, config)) {
            for (Searchable text : texts) {
                String all =
                        String.join(" ", text.name(), text.name(), text.group(), text.description(), text.details());
                writer.addDocument(List.of(
                        new Field(ALL, all, counted),
                        new Field(NAME, text.name(), counted),
                        new Field(DESCRIPTION, text.description(), counted),
                        new Field(GROUP, text.group(), counted)));
            }
        }
        return DirectoryReader.open(directory);
    }
}
