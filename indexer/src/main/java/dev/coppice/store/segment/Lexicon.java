package dev.coppice.store.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.analysis.Word;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.MSBRadixSorter;

/** Numbers terms, and remembers the terms of each written word. It outlives a segment, so that words are split once. */
final class Lexicon {
    /** Set on a term that stands at the same position as the one before it. */
    static final int SAME_POSITION = Integer.MIN_VALUE;

    private static final int LAST_BATCH = 0;
    private static final int SPELLING = 1;
    private static final int PARTS = 2;
    private static final int TERM_COUNT = 3;
    private static final int TERMS = 4;

    private final Map<NaturalLanguage, Tokenizer> tokenizers = new HashMap<>();
    private final BytesRefHash terms = new BytesRefHash();

    /** Pairs of a fingerprint and the place of that word's entry. */
    private long[] table = new long[2 << 10];

    private int words;
    private final Ints entries = new Ints();
    private Ints spellings = new Ints();
    private int batch = 1;

    int size() {
        return terms.size();
    }

    int id(String term) {
        int id = terms.add(new BytesRef(term.getBytes(UTF_8)));
        return id < 0 ? -id - 1 : id;
    }

    BytesRef term(int id, BytesRef scratch) {
        return terms.get(id, scratch);
    }

    /** Appends a text's terms, and returns the number of positions that they take. */
    int tokenize(byte[] utf8, NaturalLanguage language, Ints tokens) {
        Tokenizer tokenizer = tokenizers.computeIfAbsent(language, _ -> new Tokenizer(language, 0));
        // One spelling is another word in each language. The lowest bit stays set.
        long salt = language.code().hashCode() * 0x9E3779B97F4A7C16L;
        int positions = 0;
        tokenizer.reset(utf8);
        while (tokenizer.advance()) {
            int at = entryOf(tokenizer.fingerprint() ^ salt, tokenizer);
            int[] entry = entries.values;
            for (int i = at + TERMS, end = i + entry[at + TERM_COUNT]; i < end; i++) tokens.add(entry[i]);
            positions += entry[at + PARTS];
            if (entry[at + LAST_BATCH] != batch) {
                entry[at + LAST_BATCH] = batch;
                if (entry[at + SPELLING] >= 0) spellings.add(entry[at + SPELLING]);
            }
        }
        return positions;
    }

    /** The spellings of the words that were read since the last call. */
    Ints takeSpellings() {
        Ints taken = spellings;
        spellings = new Ints();
        batch++;
        return taken;
    }

    private int entryOf(long fingerprint, Tokenizer tokenizer) {
        int slot = slotOf(fingerprint, table);
        return table[slot] != 0 ? (int) table[slot + 1] : learn(fingerprint, slot, tokenizer.word());
    }

    private static int slotOf(long fingerprint, long[] table) {
        int mask = table.length - 2;
        int slot = (int) (fingerprint >>> 38) & mask;
        while (table[slot] != fingerprint && table[slot] != 0) slot = (slot + 2) & mask;
        return slot;
    }

    private int learn(long fingerprint, int slot, Word word) {
        int at = entries.size;
        entries.add(0);
        entries.add(word.spelling().isEmpty() ? -1 : id(word.spelling()));
        entries.add(word.parts().length);
        entries.add(word.parts().length + (word.whole() == null ? 0 : 1) + (word.relative() == null ? 0 : 1));
        for (int i = 0; i < word.parts().length; i++) {
            entries.add(id(word.parts()[i]));
            if (i == 0 && word.whole() != null) entries.add(id(word.whole()) | SAME_POSITION);
        }
        if (word.relative() != null) entries.add(id(word.relative()) | SAME_POSITION);
        table[slot] = fingerprint;
        table[slot + 1] = at;
        if (++words * 3 > table.length) grow();
        return at;
    }

    private void grow() {
        long[] larger = new long[table.length * 2];
        for (int slot = 0; slot < table.length; slot += 2) {
            if (table[slot] != 0) System.arraycopy(table, slot, larger, slotOf(table[slot], larger), 2);
        }
        table = larger;
    }

    /** The marked ids, in the order of their terms. */
    int[] sorted(boolean[] marked) {
        Ints ids = new Ints();
        for (int id = 0; id < marked.length; id++) {
            if (marked[id]) ids.add(id);
        }
        int[] order = Arrays.copyOf(ids.values, ids.size);
        // The first bytes settle most comparisons, and are kept side by side to spare a cache miss on each.
        long[] beginnings = new long[order.length];
        BytesRef term = new BytesRef();
        for (int i = 0; i < order.length; i++) {
            terms.get(order[i], term);
            for (int at = 0; at < Long.BYTES; at++)
                beginnings[i] = beginnings[i] << 8 | (at < term.length ? (term.bytes[term.offset + at] & 0xff) : 0);
        }
        new MSBRadixSorter(Integer.MAX_VALUE) {
            @Override
            protected int byteAt(int i, int at) {
                int known = at < Long.BYTES ? (int) (beginnings[i] >>> (56 - 8 * at)) & 0xff : 0;
                if (known != 0) return known;
                terms.get(order[i], term);
                return at < term.length ? term.bytes[term.offset + at] & 0xff : -1;
            }

            @Override
            protected void swap(int i, int j) {
                int id = order[i];
                order[i] = order[j];
                order[j] = id;
                long beginning = beginnings[i];
                beginnings[i] = beginnings[j];
                beginnings[j] = beginning;
            }
        }.sort(0, order.length);
        return order;
    }
}
