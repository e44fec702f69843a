package dev.coppice.store.lucene;

import dev.coppice.document.FileRecord;
import dev.coppice.query.Deadline;
import dev.coppice.store.Corpus;
import dev.coppice.store.InParallel;
import dev.coppice.store.IndexView;
import dev.coppice.store.Layout;
import dev.coppice.store.Segments;
import dev.coppice.store.Sifted;
import dev.coppice.store.Trigrams;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.BytesRef;

/** The chunks whose signatures pass, and those that have none. */
final class SiftedChunks implements Sifted {
    private static final int DOCUMENTS_IN_A_PIECE = 1 << 14;
    /** Where more than one chunk in so many is read, it is quicker to unpack whole blocks. */
    private static final int DENSE = 5;

    /** For more, it is quicker to read every record than to look each up. */
    private static final int MANY_FILES = 500;

    private record Piece(LeafReaderContext leaf, int from, int to) {}

    private final IndexReader reader;
    private final Corpus corpus;
    private final IndexView view;
    private final boolean isDense;
    /** Chunk numbers, file by file. */
    private final int[] chunks;
    /** Where each file begins among them, and then where the last ends. */
    private final int[] starts;

    SiftedChunks(IndexReader reader, Corpus corpus, IndexView view, Trigrams wanted, Deadline deadline)
            throws IOException {
        this.reader = reader;
        this.corpus = corpus;
        this.view = view;
        // The file above the chunk, so that sorting brings each file's together.
        long[] order = (wanted.passesAll() ? corpus.chunks().stream() : passing(wanted, deadline))
                .mapToLong(chunk -> (long) corpus.fileOf(corpus.documentOf(chunk)) << 32 | chunk)
                .toArray();
        Arrays.sort(order);
        chunks = new int[order.length];
        IntStream.Builder bounds = IntStream.builder();
        for (int i = 0; i < order.length; i++) {
            chunks[i] = (int) order[i];
            if (i == 0 || order[i] >>> 32 != order[i - 1] >>> 32) bounds.add(i);
        }
        starts = bounds.add(order.length).build().toArray();
        isDense = (long) chunks.length * DENSE > corpus.totals().chunks();
    }

    private IntStream passing(Trigrams wanted, Deadline deadline) throws IOException {
        List<Piece> pieces = new ArrayList<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            for (int from = 0; from < leaf.reader().maxDoc(); from += DOCUMENTS_IN_A_PIECE)
                pieces.add(new Piece(leaf, from, Math.min(leaf.reader().maxDoc(), from + DOCUMENTS_IN_A_PIECE)));
        }
        int[][] passed = new int[pieces.size()][];
        InParallel.run(pieces.size(), deadline, () -> (piece, own) -> {
            own.check();
            passed[piece] = passing(wanted, pieces.get(piece));
            return true;
        });
        return Stream.of(passed).flatMapToInt(IntStream::of);
    }

    private int[] passing(Trigrams wanted, Piece piece) throws IOException {
        BinaryDocValues signatures = DocValues.getBinary(piece.leaf.reader(), Layout.TRIGRAMS);
        IntStream.Builder passed = IntStream.builder();
        for (int document = piece.from; document < piece.to; document++) {
            int chunk = piece.leaf.docBase + document;
            if (corpus.documentOf(chunk) < 0) continue;
            BytesRef signature = signatures.advanceExact(document) ? signatures.binaryValue() : null;
            if (signature == null || wanted.passes(signature.bytes, signature.offset, signature.length))
                passed.add(chunk);
        }
        return passed.build().toArray();
    }

    @Override
    public int size() {
        return starts.length - 1;
    }

    @Override
    public FileRecord file(int index) throws IOException {
        String path = corpus.address(corpus.documentOf(chunks[starts[index]])).path();
        FileRecord file =
                size() > MANY_FILES ? view.files().get(path) : view.file(path).orElse(null);
        if (file == null) throw new CorruptIndexException(path + " has chunks and no record", "the last commit");
        return file;
    }

    @Override
    public Reader newReader() {
        Segments.ChunkReader stored = new Segments.ChunkReader(reader, isDense);
        return (index, visitor) -> {
            long[] order = new long[starts[index + 1] - starts[index]];
            for (int i = 0; i < order.length; i++)
                order[i] = (long) corpus.ordinal(chunks[starts[index] + i]) << 32 | chunks[starts[index] + i];
            Arrays.sort(order);
            for (long entry : order) {
                if (!visitor.test(stored.read((int) entry))) return;
            }
        };
    }
}
