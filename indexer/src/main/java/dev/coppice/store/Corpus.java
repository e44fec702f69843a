package dev.coppice.store;

import dev.coppice.document.Address;
import dev.coppice.document.Chunk;
import dev.coppice.query.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.OrdinalMap;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.util.LongValues;
import org.jspecify.annotations.Nullable;

/**
 * A Lucene reader's chunks and documents, by number. It counts live ones only, unlike Lucene's own statistics, so an index
 * that has been updated ranks exactly as a fresh one does. Thread-safe.
 */
public final class Corpus {
    private final IndexReader reader;
    private final OrdinalMap numbering;
    private final BitSet chunks = new BitSet();

    /** By chunk; -1 for a number that is deleted or is not a chunk's. */
    private final int[] documentOf;

    private final int[] lengths;
    private final int[] ordinals;

    /** By document. Documents are numbered in the order of their addresses, so a file's members follow it. */
    private final int[] documentLengths;

    private final int[] nameLengths;
    private final int[] fileOf;
    private final short[] roles;
    private final BitSet files = new BitSet();
    private long words;
    private final Statistics.Totals totals;
    private final @Nullable Address[] addressOf;

    /** A few thousand words are in most queries, and reading their postings is most of those queries' work. */
    final Memo<String, Postings> commonTerms;

    final Memo<String, Integer> keyCounts = new Memo<>(100_000);
    private @Nullable List<Address> addresses;
    private long @Nullable [] contentIds;

    public Corpus(IndexReader reader) throws IOException {
        this.reader = reader;
        documentOf = new int[reader.maxDoc()];
        Arrays.fill(documentOf, -1);
        lengths = new int[documentOf.length];
        ordinals = new int[documentOf.length];
        SortedDocValues[] owners = new SortedDocValues[reader.leaves().size()];
        for (LeafReaderContext leaf : reader.leaves())
            owners[leaf.ord] = DocValues.getSorted(leaf.reader(), Layout.OWNER);
        numbering = OrdinalMap.build(null, owners, 0);
        documentLengths = new int[(int) numbering.getValueCount()];
        nameLengths = new int[documentLengths.length];
        fileOf = new int[documentLengths.length];
        roles = new short[documentLengths.length];
        addressOf = new Address[documentLengths.length];
        commonTerms = new Memo<>(1_000_000 + 6L * documentOf.length);
        long documents = 0;
        for (LeafReaderContext leaf : reader.leaves()) documents += load(leaf, owners[leaf.ord]);
        for (int document = 0; document < fileOf.length; document++)
            fileOf[document] = files.get(document) || document == 0 ? document : fileOf[document - 1];
        totals = new Statistics.Totals(chunks.cardinality(), documents, words);
    }

    /** Returns how many documents begin in the segment. */
    private int load(LeafReaderContext leaf, SortedDocValues owners) throws IOException {
        LongValues numbers = numbering.getGlobalOrds(leaf.ord);
        NumericDocValues places = DocValues.getNumeric(leaf.reader(), Layout.PLACE);
        NumericDocValues packedLengths = DocValues.getNumeric(leaf.reader(), Layout.LENGTHS);
        int documents = 0;
        while (Segments.nextLive(places, leaf) && owners.advanceExact(places.docID())) {
            int chunk = leaf.docBase + places.docID();
            int document = (int) numbers.get(owners.ordValue());
            long place = places.longValue();
            long packed = packedLengths.advanceExact(places.docID()) ? packedLengths.longValue() : 0;
            chunks.set(chunk);
            documentOf[chunk] = document;
            ordinals[chunk] = (int) (place >> Layout.FLAG_BITS);
            lengths[chunk] = (int) (packed >> Layout.NAME_BITS);
            documentLengths[document] += lengths[chunk];
            roles[document] = (short) (packed >> Layout.MORE_FLAGS_SHIFT << Layout.FLAG_BITS | (place & 0xff));
            words += lengths[chunk];
            if (ordinals[chunk] == 0) files.set(document);
            else if ((place & ChunkFields.FIRST_OF_MEMBER) == 0) continue;
            documents++;
            nameLengths[document] = (int) packed & ((1 << Layout.NAME_BITS) - 1);
        }
        return documents;
    }

    public Statistics.Totals totals() {
        return totals;
    }

    /** The numbers in use, which the caller must not change. */
    public BitSet chunks() {
        return chunks;
    }

    /** One more than the highest chunk number. */
    public int chunkLimit() {
        return documentOf.length;
    }

    public int documentLimit() {
        return documentLengths.length;
    }

    /** Negative for a number that is not a chunk's. */
    public int documentOf(int chunk) {
        return documentOf[chunk];
    }

    /** The document itself, or for a member the file that holds it. */
    public int fileOf(int document) {
        return fileOf[document];
    }

    public int length(int chunk) {
        return lengths[chunk];
    }

    public int ordinal(int chunk) {
        return ordinals[chunk];
    }

    /** The words in those of the document's chunks that are here. */
    public int documentLength(int document) {
        return documentLengths[document];
    }

    public int nameLength(int document) {
        return nameLengths[document];
    }

    public int roles(int document) {
        return roles[document];
    }

    public Address address(int document) throws IOException {
        Address address = addressOf[document];
        if (address != null) return address;
        LeafReader leaf =
                reader.leaves().get(numbering.getFirstSegmentNumber(document)).reader();
        address = Layout.address(DocValues.getSorted(leaf, Layout.OWNER)
                .lookupOrd((int) numbering.getFirstSegmentOrd(document))
                .utf8ToString());
        addressOf[document] = address;
        return address;
    }

    public synchronized List<Address> addresses() throws IOException {
        if (addresses == null) {
            List<Address> all = new ArrayList<>();
            for (int document = 0; document < documentLimit(); document++) all.add(address(document));
            addresses = List.copyOf(all);
        }
        return addresses;
    }

    public Chunk chunk(int chunk) throws IOException {
        return Encoding.chunk(reader.storedFields().document(chunk).getBinaryValue(Layout.CHUNK));
    }

    /** What identifies each chunk's text among the vectors, by chunk number. */
    public synchronized long[] contentIds() throws IOException {
        if (contentIds == null) {
            long[] ids = new long[documentOf.length];
            for (LeafReaderContext leaf : reader.leaves()) {
                NumericDocValues values = DocValues.getNumeric(leaf.reader(), Layout.CONTENT_ID);
                while (Segments.nextLive(values, leaf)) ids[leaf.docBase + values.docID()] = values.longValue();
            }
            contentIds = ids;
        }
        return contentIds;
    }

    /** For one search, on one thread. */
    public Lookup lookup(Deadline deadline) {
        return new Lookup(reader, this, deadline);
    }
}
