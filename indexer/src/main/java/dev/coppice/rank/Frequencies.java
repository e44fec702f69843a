package dev.coppice.rank;

import java.util.Arrays;
import java.util.BitSet;

/** Weighted occurrences of one word, by chunk or by document, on their way to a BM25 score. */
final class Frequencies {
    /** What a word's exact form adds, where its relatives have been scored already. */
    static final float EXACT_FORM = 0.3f;

    private final Scores values;
    private final float k1;
    private int[] touched = new int[64];
    private int size;

    Frequencies(int limit, float k1) {
        values = new Scores(limit);
        this.k1 = k1;
    }

    void add(int index, float amount) {
        if (amount <= 0) return;
        float before = values.get(index);
        if (before == 0) {
            if (size == touched.length) touched = Arrays.copyOf(touched, size * 4);
            touched[size++] = index;
        }
        values.set(index, before + amount);
    }

    void divideBy(java.util.function.IntToDoubleFunction norm) {
        for (int i = 0; i < size; i++)
            values.set(touched[i], values.get(touched[i]) / (float) norm.applyAsDouble(touched[i]));
    }

    BitSet holders() {
        BitSet holders = new BitSet();
        for (int i = 0; i < size; i++) holders.set(touched[i]);
        return holders;
    }

    /** Leaves this empty for the next word. Those {@code explained} by a relative get only {@link #EXACT_FORM}. */
    void saturateInto(Scores scores, float weight, BitSet explained) {
        for (int i = 0; i < size; i++) {
            float count = values.get(touched[i]);
            scores.add(
                    touched[i],
                    (explained.get(touched[i]) ? EXACT_FORM : 1) * weight * count * (k1 + 1) / (count + k1));
            values.set(touched[i], 0);
        }
        size = 0;
    }
}
