package dev.coppice.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps what was worked out about one commit, and starts again when it holds too much. Thread-safe. */
public final class Memo<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();
    private final java.util.concurrent.atomic.AtomicLong held = new java.util.concurrent.atomic.AtomicLong();
    private final long capacity;

    public Memo(long capacity) {
        this.capacity = capacity;
    }

    public @Nullable V get(K key) {
        return values.get(key);
    }

    /** {@code size} is in the unit of the capacity. */
    public V put(K key, V value, long size) {
        if (held.addAndGet(size) > capacity) {
            values.clear();
            held.set(size);
        }
        values.put(key, value);
        return value;
    }
}
