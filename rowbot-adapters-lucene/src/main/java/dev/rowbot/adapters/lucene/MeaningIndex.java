package dev.rowbot.adapters.lucene;

import dev.rowbot.domain.search.Names;
import dev.rowbot.domain.search.VectorTable;
import dev.rowbot.domain.search.Vectors;
import dev.rowbot.ports.search.Embedder;
import dev.rowbot.ports.search.Searchable;
import dev.rowbot.ports.time.Background;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A vector for each item, computed in the background on one thread. */
final class MeaningIndex {
    private static final long GLANCE = Duration.ofMillis(200).toNanos();
    /** So few vectors are worth the wait whatever their pace has been. */
    private static final int FEW = 200;

    private final Embedder embedder;
    private final List<Searchable> texts;
    private final boolean grouped;
    private final float[][] vectors;
    private final AtomicInteger taken = new AtomicInteger();
    private final CountDownLatch missing;
    private final Duration patience;
    private boolean started;
    private volatile long patientUntil;
    private volatile boolean failed;
    private volatile boolean gaveUp;
    private @Nullable VectorTable table;

    MeaningIndex(Embedder embedder, List<Searchable> texts, Duration patience) {
        this.embedder = embedder;
        this.texts = texts;
        this.grouped = texts.stream().map(Searchable::group).distinct().count() > 1;
        this.vectors = new float[texts.size()][];
        this.missing = new CountDownLatch(texts.size());
        this.patience = patience;
    }

    /** Starts the work, unless that has been done. */
    synchronized MeaningIndex started() {
        if (!started) {
            started = true;
            patientUntil = System.nanoTime() + patience.toNanos();
            Background.start("rowbot-embeddings", this::embedTheRest);
        }
        return this;
    }

    /** Returns the cosine of {@code text} with each item, or null while there are no vectors. */
    float @Nullable [] closeness(String text) {
        if (!readySoon()) {
            return null;
        }
        return table().cosines(embedder.request(text));
    }

    private synchronized VectorTable table() {
        if (table == null) {
            table = new VectorTable(vectors);
            Arrays.fill(vectors, null);
        }
        return table;
    }

    /** Someone is waiting, so every core helps. */
    void complete() {
        IntStream.range(1, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(core -> embedTheRest());
        readyWithin(Long.MAX_VALUE);
    }

    /** Waits while patience lasts, unless the pace shows that the vectors will not be ready by then. */
    private boolean readySoon() {
        while (true) {
            long before = missing.getCount();
            long left = patientUntil - System.nanoTime();
            boolean ready = readyWithin(gaveUp ? 0 : Math.min(left, GLANCE));
            long after = missing.getCount();
            boolean hopeless = after > FEW && after < before && (before - after) * (left / GLANCE) * 2 < after;
            if (hopeless) {
                gaveUp = true;
            }
            if (ready
                    || failed
                    || gaveUp
                    || left <= GLANCE
                    || Thread.currentThread().isInterrupted()) {
                return ready;
            }
        }
    }

    private boolean readyWithin(long nanos) {
        try {
            return missing.await(nanos, TimeUnit.NANOSECONDS) && !failed;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void embedTheRest() {
        try {
            // Even with every vector cached, this loads the model while the words are indexed, and shows that it works.
            embedder.request("");
            for (int at = taken.getAndIncrement(); at < vectors.length; at = taken.getAndIncrement()) {
                vectors[at] = vector(texts.get(at));
                missing.countDown();
            }
        } catch (RuntimeException cannotRun) {
            failed = true;
            texts.forEach(text -> missing.countDown());
        }
    }

    /** Mixes several views of an item, so that a long or foreign description cannot drown its name and its group. */
    private float[] vector(Searchable text) {
        String group = grouped ? Names.spaced(text.group()) : "";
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
