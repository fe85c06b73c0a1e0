package dev.rowbot.adapters.lucene;

import dev.rowbot.domain.search.Names;
import dev.rowbot.domain.search.Vectors;
import dev.rowbot.ports.search.Embedder;
import dev.rowbot.ports.search.Searchable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A vector for each item, computed in the background. */
final class MeaningIndex {
    private final Embedder embedder;
    private final CompletableFuture<float[][]> vectors;
    private final long patientUntil;

    MeaningIndex(Embedder embedder, List<Searchable> texts, Duration patience) {
        this.embedder = embedder;
        this.patientUntil = System.nanoTime() + patience.toNanos();
        this.vectors = CompletableFuture.supplyAsync(() -> embed(embedder, texts), work -> {
            var thread = new Thread(work, "rowbot-embeddings");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Returns the cosine of {@code text} with each item, or null while there are no vectors. */
    float @Nullable [] closeness(String text) {
        float[][] items = vectorsWithin(patientUntil - System.nanoTime());
        if (items == null) {
            return null;
        }
        float[] request = embedder.request(text);
        float[] closeness = new float[items.length];
        for (int at = 0; at < items.length; at++) {
            closeness[at] = Vectors.dot(request, items[at]);
        }
        return closeness;
    }

    void awaitVectors() {
        vectorsWithin(Long.MAX_VALUE);
    }

    private float @Nullable [][] vectorsWithin(long nanos) {
        try {
            return vectors.get(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        } catch (ExecutionException | TimeoutException failedOrNotReady) {
            return null;
        }
    }

    private static float[][] embed(Embedder embedder, List<Searchable> texts) {
        // Even with every vector cached, this loads the model while the words are indexed, and shows that it works.
        embedder.request("");
        boolean grouped = texts.stream().map(Searchable::group).distinct().count() > 1;
        return texts.stream()
                .map(text -> vector(embedder, text, grouped ? Names.spaced(text.group()) : ""))
                .toArray(float[][]::new);
    }

    /** Mixes several views of an item, so that a long or foreign description cannot drown its name and its group. */
    private static float[] vector(Embedder embedder, Searchable text, String group) {
        String name = Names.spaced(text.name());
        String summary = name + ": " + text.description();
        float[] sum = embedder.document(summary).clone();
        Vectors.add(
                sum,
                1,
                embedder.document(
                        String.join(" ", group, summary, text.details()).strip()));
        Vectors.add(sum, 0.5f, embedder.document((group + " " + name).strip()));
        if (!group.isEmpty()) {
            Vectors.add(sum, 0.6f, embedder.document(group));
        }
        return Vectors.unit(sum);
    }
}
