package dev.rowbot.adapters.models;

import java.util.IdentityHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers values by the identity of their keys, within a budget. When the young half is full it becomes the old one,
 * and whatever was not asked for since the last such turn is dropped. Thread-safe.
 */
final class IdentityCache<K, V> {
    private final long halfBudget;
    private final ToLongFunction<V> weigher;
    private IdentityHashMap<K, V> young = new IdentityHashMap<>();
    private IdentityHashMap<K, V> old = new IdentityHashMap<>();
    private long youngWeight;

    IdentityCache(long budget, ToLongFunction<V> weigher) {
        this.halfBudget = budget / 2;
        this.weigher = weigher;
    }

    synchronized @Nullable V get(K key) {
        V value = young.get(key);
        if (value == null) {
            value = old.remove(key);
            if (value != null) {
                put(key, value);
            }
        }
        return value;
    }

    synchronized void put(K key, V value) {
        long weight = weigher.applyAsLong(value);
        if (youngWeight + weight > halfBudget) {
            old = young;
            young = new IdentityHashMap<>();
            youngWeight = 0;
        }
        young.put(key, value);
        youngWeight += weight;
    }
}
