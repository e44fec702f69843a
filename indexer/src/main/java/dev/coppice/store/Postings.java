package dev.coppice.store;

import java.util.Arrays;
import java.util.BitSet;

/** The chunks in which something occurs, in rising order, and how often in each. */
public final class Postings {
    private int[] chunks = new int[8];
    private int[] counts = new int[8];
    private int size;

    void add(int chunk, int count) {
        if (size == chunks.length) {
            chunks = Arrays.copyOf(chunks, size * 4);
            counts = Arrays.copyOf(counts, size * 4);
        }
        chunks[size] = chunk;
        counts[size++] = count;
    }

    public int size() {
        return size;
    }

    public int chunk(int index) {
        return chunks[index];
    }

    public int count(int index) {
        return counts[index];
    }

    public void addTo(BitSet set) {
        for (int i = 0; i < size; i++) set.set(chunks[i]);
    }
}
