package dev.coppice.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chunks' {@link Trigrams} signatures turned on their side, so that one bit of 64 of them is tested at once. It is filled, and then shared. */
public final class SlicedSignatures {
    /** Signatures of one length. Each row holds one bit of all of them. */
    private static final class Block {
        final long[] rows;
        final int[] chunks = new int[Long.SIZE];
        int size;

        Block(int bytes) {
            rows = new long[bytes * Byte.SIZE];
        }
    }

    private final List<Block> blocks = new ArrayList<>();
    private final Map<Integer, Block> filling = new HashMap<>();
    private final BitSet unsigned = new BitSet();

    public void add(int chunk, byte[] bytes, int offset, int length) {
        Block block = filling.get(length);
        if (block == null || block.size == Long.SIZE) {
            block = new Block(length);
            filling.put(length, block);
            blocks.add(block);
        }
        for (int row = 0; row < block.rows.length; row++)
            block.rows[row] |= (long) (bytes[offset + (row >>> 3)] >> (row & 7) & 1) << block.size;
        block.chunks[block.size++] = chunk;
    }

    /** One that has no signature always passes. */
    public void addUnsigned(int chunk) {
        unsigned.set(chunk);
    }

    public BitSet passing(Trigrams wanted) {
        BitSet passed = (BitSet) unsigned.clone();
        for (Block block : blocks) {
            long filled = -1L >>> (Long.SIZE - block.size);
            for (long left = wanted.passing(block.rows) & filled; left != 0; left &= left - 1)
                passed.set(block.chunks[Long.numberOfTrailingZeros(left)]);
        }
        return passed;
    }
}
