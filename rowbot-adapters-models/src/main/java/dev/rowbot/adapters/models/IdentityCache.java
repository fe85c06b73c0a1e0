package dev.rowbot.adapters.models;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers values by the identity of their keys, for as long as somebody else holds the key. Past its budget it starts
 * afresh. Thread-safe.
 */
final class IdentityCache<K, V> {
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object key, @Nullable ReferenceQueue<Object> dropped) {
            super(key, dropped);
            hash = System.identityHashCode(key);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(Object other) {
            return this == other || (other instanceof Key key && !refersTo(null) && refersTo(key.get()));
        }
    }

    private final long budget;
    private final ToLongFunction<V> weigher;
    private final Map<Reference<?>, V> values = new HashMap<>();
    private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
    private long weight;

    IdentityCache(long budget, ToLongFunction<V> weigher) {
        this.budget = budget;
        this.weigher = weigher;
    }

    synchronized @Nullable V get(K key) {
        return values.isEmpty() ? null : values.get(new Key(key, null));
    }

    synchronized void put(K key, V value) {
        for (Reference<?> gone = dropped.poll(); gone != null; gone = dropped.poll()) {
            weight -= weightOf(values.remove(gone));
        }
        if (weight + weightOf(value) > budget) {
            values.clear();
            weight = 0;
        }
        weight += weightOf(value) - weightOf(values.put(new Key(key, dropped), value));
    }

    private long weightOf(@Nullable V value) {
        return value == null ? 0 : weigher.applyAsLong(value);
    }
}
