package dev.coppice.store.lucene;

import dev.coppice.analysis.Keys;
import dev.coppice.document.Chunk;
import dev.coppice.document.FileRecord;
import dev.coppice.document.Metadata;
import dev.coppice.json.Json;
import dev.coppice.query.AnalyzedQuery;
import dev.coppice.query.Condition;
import dev.coppice.query.Deadline;
import dev.coppice.store.Candidates;
import dev.coppice.store.ChunkTable;
import dev.coppice.store.Corpus;
import dev.coppice.store.Encoding;
import dev.coppice.store.Field;
import dev.coppice.store.IndexHome;
import dev.coppice.store.IndexState;
import dev.coppice.store.IndexView;
import dev.coppice.store.Layout;
import dev.coppice.store.Lookup;
import dev.coppice.store.Memo;
import dev.coppice.store.Segments;
import dev.coppice.store.Sifted;
import dev.coppice.store.Store;
import dev.coppice.store.Trigrams;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.StandardDirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.jspecify.annotations.Nullable;

/** One commit of a Lucene index. Each user retains it once and closes it once. */
final class LuceneView implements IndexView {

    private final DirectoryReader reader;
    private final Map<String, String> commitData;
    private @Nullable Corpus corpus;
    private @Nullable List<String> naturalLanguages;
    private @Nullable SortedMap<String, FileRecord> files;

    private final Memo<String, FileRecord> records = new Memo<>(10_000);
    private @Nullable Endings endings;
    private @Nullable Signatures signatures;
    private final Verifier verifier;
    private final IOFunction<DirectoryReader, ChunkTable> tables;

    interface Verifier {
        void verify(Collection<String> files) throws IOException;
    }

    LuceneView(DirectoryReader reader, Verifier verifier, IOFunction<DirectoryReader, ChunkTable> tables)
            throws IOException {
        this.tables = tables;
        this.verifier = verifier;
        this.reader = reader;
        this.commitData = reader.getIndexCommit().getUserData();
    }

    LuceneView retain() {
        reader.incRef();
        return this;
    }

    /** By the commit's unique id, because an index that was deleted and made again counts its generations afresh. */
    boolean isLatest() throws IOException {
        SegmentInfos mine = ((StandardDirectoryReader) reader).getSegmentInfos();
        String name = SegmentInfos.getLastCommitSegmentsFileName(reader.directory());
        if (name == null || !name.equals(mine.getSegmentsFileName())) return false;
        try (IndexInput header = reader.directory().openInput(name, IOContext.READONCE)) {
            byte[] id = new byte[StringHelper.ID_LENGTH];
            header.seek(org.apache.lucene.codecs.CodecUtil.headerLength("segments"));
            header.readBytes(id, 0, id.length);
            return Arrays.equals(id, mine.getId());
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    void requireCompatible(IndexHome home) {
        if (format() > Store.FORMAT)
            throw home.errors().tooNew("format " + format() + ", and this release reads up to format " + Store.FORMAT);
        String kb = commitData.getOrDefault(Layout.KB_KEY, "none");
        if (!kb.equals(home.kb().toString())) throw home.errors().ofAnother(kb);
    }

    @Override
    public int format() {
        return Integer.parseInt(commitData.getOrDefault(Layout.FORMAT_KEY, "0"));
    }

    @Override
    public IndexState state() throws IOException {
        try {
            return Json.parse(commitData.getOrDefault(Layout.STATE_KEY, ""), IndexState.class);
        } catch (Json.MalformedException e) {
            throw new CorruptIndexException(e.getMessage(), "the commit's state");
        }
    }

    @Override
    public synchronized SortedMap<String, FileRecord> files() throws IOException {
        if (files != null) return files;
        SortedMap<String, FileRecord> read = new TreeMap<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            BinaryDocValues records = DocValues.getBinary(leaf.reader(), Layout.RECORD);
            while (Segments.nextLive(records, leaf)) {
                FileRecord record = Encoding.record(records.binaryValue());
                read.put(record.path(), record);
            }
        }
        files = Collections.unmodifiableSortedMap(read);
        return files;
    }

    @Override
    public Optional<FileRecord> file(String path) throws IOException {
        FileRecord known = records.get(path);
        if (known != null) return Optional.of(known);
        for (LeafReaderContext leaf : reader.leaves()) {
            PostingsEnum found = leaf.reader().postings(new Term(Layout.FILE, path), PostingsEnum.NONE);
            if (found == null || !Segments.nextLive(found, leaf)) continue;
            BinaryDocValues values = DocValues.getBinary(leaf.reader(), Layout.RECORD);
            if (values.advanceExact(found.docID()))
                return Optional.of(records.put(path, Encoding.record(values.binaryValue()), 1));
        }
        return Optional.empty();
    }

    @Override
    public void readChunks(String path, Predicate<Chunk> visitor) throws IOException {
        // Ordinal above document number, so that sorting puts them in the file's order.
        LongStream.Builder order = LongStream.builder();
        for (LeafReaderContext leaf : reader.leaves()) {
            PostingsEnum found = leaf.reader().postings(new Term(Layout.PATH, path), PostingsEnum.NONE);
            NumericDocValues places = DocValues.getNumeric(leaf.reader(), Layout.PLACE);
            while (found != null && Segments.nextLive(found, leaf)) {
                if (places.advanceExact(found.docID()))
                    order.add(places.longValue() >> Layout.FLAG_BITS << 32 | (leaf.docBase + found.docID()));
            }
        }
        Segments.ChunkReader chunks = new Segments.ChunkReader(reader);
        for (long entry : order.build().sorted().toArray()) {
            if (!visitor.test(chunks.read((int) entry))) return;
        }
    }

    @Override
    public void readMatching(Condition condition, Deadline deadline, BiConsumer<String, Chunk> visitor)
            throws IOException {
        Corpus all = corpus();
        Segments.ChunkReader chunks = new Segments.ChunkReader(reader);
        List<Integer> order = new ArrayList<>(new LocalSearch(this, all, deadline)
                .meeting(condition).stream().boxed().toList());
        order.sort(Comparator.<Integer>comparingInt(chunk -> all.fileOf(all.documentOf(chunk)))
                .thenComparingInt(all::ordinal));
        String path = "";
        int document = -1;
        for (int chunk : order) {
            deadline.check();
            if (all.documentOf(chunk) != document)
                path = all.address(all.documentOf(chunk)).path();
            document = all.documentOf(chunk);
            visitor.accept(path, chunks.read(chunk));
        }
    }

    @Override
    public Map<String, Metadata> notes() throws IOException {
        Map<String, Metadata> notes = new TreeMap<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            BinaryDocValues values = DocValues.getBinary(leaf.reader(), Layout.NOTE);
            SortedDocValues owners = DocValues.getSorted(leaf.reader(), Layout.OWNER);
            while (Segments.nextLive(values, leaf) && owners.advanceExact(values.docID())) {
                notes.put(owners.lookupOrd(owners.ordValue()).utf8ToString(), Encoding.note(values.binaryValue()));
            }
        }
        return notes;
    }

    @Override
    public Sifted sift(List<List<String>> required, Deadline deadline) throws IOException {
        return new SiftedChunks(reader, corpus(), this, signatures().passing(new Trigrams(required), deadline));
    }

    private synchronized Signatures signatures() throws IOException {
        if (signatures == null) signatures = new Signatures(reader, corpus());
        return signatures;
    }

    @Override
    public List<String> wordsStartingWith(String prefix, int limit) throws IOException {
        return Segments.liveTerms(
                reader,
                Layout.WORDS,
                new CompiledAutomaton(PrefixQuery.toAutomaton(new BytesRef(prefix)), false, false, true),
                limit);
    }

    @Override
    public List<String> wordsEndingWith(String fragment, int slack, int limit) throws IOException {
        return endings().find(fragment, slack, limit);
    }

    private synchronized Endings endings() throws IOException {
        if (endings == null) endings = new Endings(reader);
        return endings;
    }

    @Override
    public synchronized List<String> naturalLanguages() throws IOException {
        if (naturalLanguages == null) {
            String prefix = Keys.naturalLanguage("");
            naturalLanguages = Segments.liveTerms(
                            reader,
                            Field.KEY.stored,
                            new CompiledAutomaton(PrefixQuery.toAutomaton(new BytesRef(prefix)), false, false, true),
                            100)
                    .stream()
                    .map(key -> key.substring(prefix.length()))
                    .toList();
        }
        return naturalLanguages;
    }

    @Override
    public List<String> wordsNear(String word, int edits) throws IOException {
        return Segments.liveTerms(
                reader,
                Layout.WORDS,
                new CompiledAutomaton(new LevenshteinAutomata(word, true).toAutomaton(edits), true, false),
                200);
    }

    @Override
    public long count(Field field, String term, int limit) throws IOException {
        return counts(field, List.of(term), limit).getFirst();
    }

    @Override
    public List<Long> counts(Field field, List<String> terms, int limit) throws IOException {
        Lookup lookup = corpus().lookup(Deadline.NONE);
        List<Long> counts = new ArrayList<>();
        for (String term : terms) counts.add((long) Math.min(limit, lookup.count(field, term)));
        return counts;
    }

    @Override
    public Candidates candidates(AnalyzedQuery query, int depth, Deadline deadline) throws IOException {
        return new LocalSearch(this, corpus(), deadline).candidates(query);
    }

    private synchronized Corpus corpus() throws IOException {
        if (corpus == null) corpus = new Corpus(reader, tables.apply(reader));
        return corpus;
    }

    @Override
    public void verify() throws IOException {
        verifier.verify(((StandardDirectoryReader) reader).getSegmentInfos().files(true));
    }

    @Override
    public void close() throws IOException {
        reader.decRef();
    }
}
