package dev.coppice.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps what was worked out about one commit. Each time half its capacity fills, it drops what went unused meanwhile. Thread-safe. */
public final class Memo<K, V> {
    private record Sized<V>(V value, long size) {}

    private final long capacity;
    private volatile Map<K, Sized<V>> recent = new ConcurrentHashMap<>();
    private volatile Map<K, Sized<V>> older = Map.of();
    private long held;

    public Memo(long capacity) {
        this.capacity = capacity;
    }

    public @Nullable V get(K key) {
        Sized<V> known = recent.get(key);
        if (known != null) return known.value;
        known = older.get(key);
        return known == null ? null : put(key, known.value, known.size);
    }

    /** {@code size} is in the unit of the capacity. */
    public synchronized V put(K key, V value, long size) {
        if (held + size > capacity / 2) {
            older = recent;
            recent = new ConcurrentHashMap<>();
            held = 0;
        }
        held += size;
        recent.put(key, new Sized<>(value, size));
        return value;
    }
}
