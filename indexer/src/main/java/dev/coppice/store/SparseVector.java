package dev.coppice.store;

import java.util.Arrays;
import java.util.List;

/** A number for some chunks or documents. It is filled once, and may then be shared. */
public final class SparseVector {
    public static final SparseVector EMPTY = new SparseVector(0);

    private int[] indexes;
    private float[] values;
    private int size;

    public SparseVector(int capacity) {
        indexes = new int[capacity];
        values = new float[capacity];
    }

    public void add(int index, float value) {
        if (size == indexes.length) {
            indexes = Arrays.copyOf(indexes, 2 * size + 4);
            values = Arrays.copyOf(values, indexes.length);
        }
        indexes[size] = index;
        values[size++] = value;
    }

    public int size() {
        return size;
    }

    public int index(int place) {
        return indexes[place];
    }

    public float value(int place) {
        return values[place];
    }

    public void setValue(int place, float value) {
        values[place] = value;
    }

    /** Where the indexes rise, the first place with this one or a higher. It is found soonest just after {@code near}. */
    public int seek(int index, int near) {
        if (near > 0 && indexes[near - 1] >= index) return search(index, 0, near);
        for (int place = near; place < near + 4; place++) {
            if (place == size || indexes[place] >= index) return place;
        }
        return search(index, near + 4, size);
    }

    private int search(int index, int from, int to) {
        int found = Arrays.binarySearch(indexes, from, to, index);
        return found < 0 ? -found - 1 : found;
    }

    /** Of vectors whose indexes rise. The sum may be one of them. */
    public static SparseVector sum(List<SparseVector> parts) {
        if (parts.size() < 2) return parts.isEmpty() ? EMPTY : parts.getFirst();
        SparseVector a = sum(parts.subList(0, parts.size() / 2));
        SparseVector b = sum(parts.subList(parts.size() / 2, parts.size()));
        if (a.size == 0 || b.size == 0) return a.size == 0 ? b : a;
        SparseVector both = new SparseVector(a.size + b.size);
        int i = 0;
        int j = 0;
        while (i < a.size || j < b.size) {
            int left = i < a.size ? a.indexes[i] : Integer.MAX_VALUE;
            int right = j < b.size ? b.indexes[j] : Integer.MAX_VALUE;
            both.add(Math.min(left, right), (left <= right ? a.values[i++] : 0) + (right <= left ? b.values[j++] : 0));
        }
        return both;
    }
}
