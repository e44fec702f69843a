package dev.coppice.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.Chunk;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A chunk's signature: a Bloom filter of its trigrams, with the case of ASCII letters folded. It is a twelfth of the text's size,
 * where postings by chunk would be half, and the trigrams of one word rule out nearly every chunk that lacks it.
 */
public final class Trigrams {
    private static final int TEXT_BYTES_FOR_EACH = 12;
    private static final int LEAST_BYTES = 8;
    private static final int SPREAD = 0x9E3779B1;
    /** Sets the bit that tells the cases apart, in every byte: to confuse a few signs too is harmless. */
    private static final int FOLD = 0x202020;

    /** For each alternative, the hashes that it needs. */
    private final int[][] alternatives;

    /** A chunk is wanted if it has every text of at least one of the lists. */
    public Trigrams(List<List<String>> required) {
        alternatives = required.stream()
                .map(texts -> texts.stream()
                        .flatMapToInt(text -> {
                            byte[] bytes = text.getBytes(UTF_8);
                            return IntStream.range(2, bytes.length)
                                    .map(i -> hash((bytes[i - 2] & 0xff) << 16
                                            | (bytes[i - 1] & 0xff) << 8
                                            | (bytes[i] & 0xff)));
                        })
                        .distinct()
                        .toArray())
                .toArray(int[][]::new);
    }

    public boolean passesAll() {
        return Stream.of(alternatives).anyMatch(hashes -> hashes.length == 0);
    }

    public boolean passes(byte[] bytes, int offset, int length) {
        for (int[] hashes : alternatives) {
            int found = 0;
            for (; found < hashes.length; found++) {
                int bit = bitOf(hashes[found], length);
                if ((bytes[offset + (bit >>> 3)] & (1 << (bit & 7))) == 0) break;
            }
            if (found == hashes.length) return true;
        }
        return false;
    }

    /** Which of 64 signatures pass, given each of their bits as a row. */
    long passing(long[] rows) {
        long any = 0;
        for (int[] hashes : alternatives) {
            long all = -1;
            for (int hash : hashes) all &= rows[bitOf(hash, rows.length / Byte.SIZE)];
            any |= all;
        }
        return any;
    }

    /** Of a chunk whose lines all lie within it. */
    static byte[] signatureOf(Chunk chunk) {
        byte[] source = chunk.source();
        byte[] signature = new byte
                [LEAST_BYTES + Math.max(chunk.utf8().length, source == null ? 0 : source.length) / TEXT_BYTES_FOR_EACH];
        add(chunk.utf8(), signature);
        if (source != null) add(source, signature);
        return signature;
    }

    private static void add(byte[] text, byte[] signature) {
        int trigram = 0;
        for (byte next : text) {
            trigram = (trigram << 8 | (next & 0xff)) & 0xffffff;
            int bit = bitOf(hash(trigram), signature.length);
            signature[bit >>> 3] |= (byte) (1 << (bit & 7));
            // Where case is ignored, the Kelvin sign is a k and the long s is an s.
            if (next < 0 && (trigram == 0xe284aa || (trigram & 0xffff) == 0xc5bf)) Arrays.fill(signature, (byte) -1);
        }
    }

    private static int hash(int trigram) {
        return (trigram | FOLD) * SPREAD;
    }

    private static int bitOf(int hash, int bytes) {
        return (int) (((hash & 0xffffffffL) * bytes) >>> 29);
    }
}
