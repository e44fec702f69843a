package dev.coppice.store.segment;

import static java.util.Objects.requireNonNull;

import dev.coppice.analysis.NaturalLanguage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.util.BytesRef;

/** Collects documents. Each call but {@link #startDocument} adds to the latest one. */
public final class SegmentBuffer {
    /** A document's number has to fit above a position, with room for the few that follow a full buffer. */
    private static final int MAX_DOCUMENTS = 60_000;

    private static final int MAX_TERMS = 250_000;
    private static final int PAGE_BITS = 17;

    private final String storedField;
    private Lexicon lexicon = new Lexicon();
    private final Map<String, TokenLog> logs = new TreeMap<>();
    private final Map<String, Column<Long>> numbers = new HashMap<>();
    private final Map<String, Column<BytesRef>> bytes = new HashMap<>();
    private final Map<String, Column<BytesRef>> sorted = new HashMap<>();
    private final ByteBuffersDataOutput.ByteBufferRecycler pages =
            new ByteBuffersDataOutput.ByteBufferRecycler(ByteBuffer::allocate);
    private final ByteBuffersDataOutput stored =
            new ByteBuffersDataOutput(PAGE_BITS, PAGE_BITS, pages::allocate, pages::reuse);
    private final Ints storedStarts = new Ints();
    private long size;

    /** A document has at most one stored value, under this name. */
    public SegmentBuffer(String storedField) {
        this.storedField = storedField;
    }

    public void startDocument() {
        storedStarts.add((int) stored.size());
    }

    private int document() {
        return storedStarts.size - 1;
    }

    /** Indexes a text's words with their positions, and returns the number of those. */
    public int addWords(String field, byte[] utf8, NaturalLanguage language) {
        Ints tokens = tokensOf(field, true);
        int before = tokens.size;
        int positions = lexicon.tokenize(utf8, language, tokens);
        size += 8L * (tokens.size - before);
        return positions;
    }

    public void addTerm(String field, String term) {
        tokensOf(field, false).add(lexicon.id(term));
    }

    /** Indexes the spellings of all the words that were added since the last such call. */
    public void addSpellings(String field) {
        Ints spellings = lexicon.takeSpellings();
        Ints tokens = tokensOf(field, false);
        for (int i = 0; i < spellings.size; i++) tokens.add(spellings.values[i]);
        size += 8L * spellings.size;
    }

    private Ints tokensOf(String field, boolean hasPositions) {
        TokenLog log = logs.get(field);
        if (log == null) {
            log = new TokenLog(hasPositions);
            logs.put(field, log);
        }
        return log.of(document());
    }

    public void addNumber(String field, long value) {
        numbers.computeIfAbsent(field, _ -> new Column<>()).add(document(), value);
    }

    public void addBytes(String field, byte[] value) {
        bytes.computeIfAbsent(field, _ -> new Column<>()).add(document(), new BytesRef(value));
        size += value.length;
    }

    public void addSorted(String field, BytesRef value) {
        sorted.computeIfAbsent(field, _ -> new Column<>()).add(document(), value);
    }

    public void store(byte[] value) {
        stored.writeBytes(value);
        size += value.length;
    }

    public boolean isEmpty() {
        return storedStarts.size == 0;
    }

    public boolean isFull(long budgetBytes) {
        return size > budgetBytes || storedStarts.size > MAX_DOCUMENTS || lexicon.size() > 2 * MAX_TERMS;
    }

    /** The documents as a segment, which lasts until the buffer is next changed. */
    public LeafReader reader() throws IOException {
        boolean[] used = new boolean[lexicon.size()];
        Map<String, int[]> counts = new HashMap<>();
        logs.forEach((field, log) -> counts.put(field, log.count(used)));
        int[] order = lexicon.sorted(used);
        Map<String, Terms> terms = new TreeMap<>();
        logs.forEach((field, log) -> terms.put(field, log.invert(requireNonNull(counts.get(field)), order, lexicon)));
        Map<String, Column.Ranked> ranked = new HashMap<>();
        sorted.forEach((field, column) -> ranked.put(field, Column.Ranked.of(column)));
        int[] bounds = Arrays.copyOf(storedStarts.values, storedStarts.size + 1);
        bounds[storedStarts.size] = (int) stored.size();
        return new BufferedSegment(
                terms, numbers, bytes, ranked, new BufferedSegment.Stored(storedField, stored.toDataInput(), bounds));
    }

    /** Any spellings must have been taken. */
    public void clear() {
        logs.values().forEach(TokenLog::clear);
        numbers.clear();
        bytes.clear();
        sorted.clear();
        storedStarts.size = 0;
        stored.reset();
        size = 0;
        if (lexicon.size() > MAX_TERMS) lexicon = new Lexicon();
    }
}
