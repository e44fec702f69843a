package dev.coppice.store;

import java.util.Arrays;
import java.util.BitSet;

/** The chunks in which something occurs, in rising order, and how often in each. */
public final class Postings {
    private int[] chunks = new int[8];
    private int[] counts = new int[8];
    private int size;
    private int documents = -1;

    void reserve(int more) {
        if (size + more <= chunks.length) return;
        chunks = Arrays.copyOf(chunks, Math.max(size + more, 2 * size));
        counts = Arrays.copyOf(counts, chunks.length);
    }

    void add(int chunk, int count) {
        reserve(1);
        chunks[size] = chunk;
        counts[size++] = count;
    }

    void trim() {
        chunks = Arrays.copyOf(chunks, size);
        counts = Arrays.copyOf(counts, size);
    }

    /** How many documents the chunks are of. */
    public int documents(Corpus corpus) {
        if (documents < 0) {
            BitSet holders = new BitSet();
            for (int i = 0; i < size; i++) holders.set(corpus.documentOf(chunks[i]));
            documents = holders.cardinality();
        }
        return documents;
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
