package dev.coppice.store;

import dev.coppice.query.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Finds terms and phrases in a corpus. It keeps its place in the term dictionaries, so it belongs to one thread. */
public final class Lookup {
    private static final int[] NOWHERE = {};
    /** What a kept term costs besides its postings, counted in postings. */
    private static final int TERM_SIZE = 32;

    private final LeafReaderContext[] leaves;
    private final Corpus corpus;
    private final @Nullable TermsEnum[][] dictionaries;

    /** By segment, since each has several kilobytes of buffers. */
    private final @Nullable PostingsEnum[] reusable;

    private final Map<Field, Map<String, Postings>> found = new EnumMap<>(Field.class);

    private final Deadline deadline;

    Lookup(IndexReader reader, Corpus corpus, Deadline deadline) {
        this.deadline = deadline;
        this.leaves = reader.leaves().toArray(new LeafReaderContext[0]);
        this.corpus = corpus;
        reusable = new PostingsEnum[leaves.length];
        dictionaries = new TermsEnum[Field.values().length][leaves.length];
    }

    /** How many chunks have the key. Lucene knows that, of a segment from which nothing has been deleted. */
    public int count(String key) throws IOException {
        Integer count = corpus.keyCounts.get(key);
        if (count != null) return count;
        int sum = 0;
        BytesRef bytes = new BytesRef(key);
        for (LeafReaderContext leaf : leaves) {
            TermsEnum dictionary = dictionary(leaf, Field.KEY);
            if (!dictionary.seekExact(bytes)) continue;
            Postings live = new Postings();
            if (leaf.reader().hasDeletions()) addAll(dictionary, leaf, live);
            sum += leaf.reader().hasDeletions() ? live.size() : dictionary.docFreq();
        }
        return corpus.keyCounts.put(key, sum, 1);
    }

    public Postings term(Field field, String term) throws IOException {
        Map<String, Postings> known = found.computeIfAbsent(field, _ -> new HashMap<>());
        Postings postings = known.get(term);
        if (postings != null) return postings;
        deadline.check();
        String name = field.stored + ':' + term;
        postings = corpus.terms.get(name);
        if (postings == null) postings = read(field, term, name);
        known.put(term, postings);
        return postings;
    }

    private Postings read(Field field, String term, String name) throws IOException {
        Postings postings = new Postings();
        BytesRef bytes = new BytesRef(term);
        for (LeafReaderContext leaf : leaves) {
            TermsEnum dictionary = dictionary(leaf, field);
            if (dictionary.seekExact(bytes)) addAll(dictionary, leaf, postings);
        }
        postings.trim();
        return corpus.terms.put(name, postings, TERM_SIZE + (long) postings.size());
    }

    /** Adds the chunks that have any key with this beginning. */
    public void keysStartingWith(String prefix, BitSet chunks) throws IOException {
        keysBetween(new BytesRef(prefix), new BytesRef(prefix + Character.toString(Character.MAX_CODE_POINT)), chunks);
    }

    /** Adds the chunks that have any key from the first and before the second. */
    public void keysBetween(BytesRef start, BytesRef end, BitSet chunks) throws IOException {
        for (LeafReaderContext leaf : leaves) {
            TermsEnum keys = dictionary(leaf, Field.KEY);
            if (keys.seekCeil(start) == TermsEnum.SeekStatus.END) continue;
            for (BytesRef key = keys.term(); key != null && key.compareTo(end) < 0; key = keys.next()) {
                Postings postings = new Postings();
                addAll(keys, leaf, postings);
                postings.addTo(chunks);
            }
        }
    }

    private void addAll(TermsEnum term, LeafReaderContext leaf, Postings postings) throws IOException {
        PostingsEnum list = term.postings(reusable[leaf.ord], PostingsEnum.FREQS);
        reusable[leaf.ord] = list;
        postings.reserve(term.docFreq());
        for (int doc = list.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = list.nextDoc()) {
            if (corpus.documentOf(leaf.docBase + doc) >= 0) postings.add(leaf.docBase + doc, list.freq());
        }
    }

    /** Where these terms stand one after another. */
    public Postings phrase(Field field, List<String> terms) throws IOException {
        if (terms.size() == 1) return term(field, terms.getFirst());
        Postings postings = new Postings();
        for (String term : terms) {
            if (field != Field.TEXT && term(field, term).size() == 0) return postings;
        }
        for (LeafReaderContext leaf : leaves) {
            deadline.check();
            List<PostingsEnum> lists = new ArrayList<>();
            for (String term : terms) {
                PostingsEnum list = open(leaf, field, term, PostingsEnum.POSITIONS);
                if (list == null) break;
                lists.add(list);
            }
            if (lists.size() < terms.size()) continue;
            DocIdSetIterator all = ConjunctionUtils.intersectIterators(lists);
            for (int doc = all.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = all.nextDoc()) {
                deadline.check();
                int count = corpus.documentOf(leaf.docBase + doc) < 0 ? 0 : occurrences(lists);
                if (count > 0) postings.add(leaf.docBase + doc, count);
            }
        }
        return postings;
    }

    private static int occurrences(List<PostingsEnum> lists) throws IOException {
        int[] starts = positions(lists.getFirst());
        int count = starts.length;
        for (int offset = 1; offset < lists.size() && count > 0; offset++) {
            int[] next = positions(lists.get(offset));
            int kept = 0;
            for (int i = 0; i < count; i++) {
                if (Arrays.binarySearch(next, starts[i] + offset) >= 0) starts[kept++] = starts[i];
            }
            count = kept;
        }
        return count;
    }

    /** A term's positions in the text of each of these chunks, which must be in rising order. */
    public int[][] positions(String term, int[] chunks) throws IOException {
        int[][] positions = new int[chunks.length][];
        int next = 0;
        for (LeafReaderContext leaf : leaves) {
            PostingsEnum list = open(leaf, Field.TEXT, term, PostingsEnum.POSITIONS);
            for (;
                    next < chunks.length
                            && chunks[next] < leaf.docBase + leaf.reader().maxDoc();
                    next++) {
                int doc = chunks[next] - leaf.docBase;
                if (list != null && list.docID() < doc) list.advance(doc);
                positions[next] = list != null && list.docID() == doc ? positions(list) : NOWHERE;
            }
        }
        return positions;
    }

    private static int[] positions(PostingsEnum list) throws IOException {
        int[] positions = new int[list.freq()];
        for (int i = 0; i < positions.length; i++) positions[i] = list.nextPosition();
        return positions;
    }

    private @Nullable PostingsEnum open(LeafReaderContext leaf, Field field, String term, int flags)
            throws IOException {
        TermsEnum dictionary = dictionary(leaf, field);
        return dictionary.seekExact(new BytesRef(term)) ? dictionary.postings(null, flags) : null;
    }

    @SuppressWarnings("EnumOrdinal") // an index into a table that lives for one search
    private TermsEnum dictionary(LeafReaderContext leaf, Field field) throws IOException {
        TermsEnum dictionary = dictionaries[field.ordinal()][leaf.ord];
        if (dictionary == null) {
            dictionary = Terms.getTerms(leaf.reader(), field.stored).iterator();
            dictionaries[field.ordinal()][leaf.ord] = dictionary;
        }
        return dictionary;
    }
}
