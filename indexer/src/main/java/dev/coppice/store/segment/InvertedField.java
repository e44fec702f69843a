package dev.coppice.store.segment;

import java.io.IOException;
import org.apache.lucene.index.BaseTermsEnum;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SlowImpactsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One field's sorted tokens, as Lucene reads them. A place is a document above a position. */
final class InvertedField extends Terms {
    /** No chunk has more positions; in a title of many thousand tags, the last ones share one. */
    static final int POSITION_BITS = 16;

    static final int MAX_POSITION = (1 << POSITION_BITS) - 1;

    private final Lexicon lexicon;
    private final Ints terms;
    private final int[] starts;
    private final int[] places;
    private final boolean hasPositions;

    InvertedField(Lexicon lexicon, Ints terms, int[] starts, int[] places, boolean hasPositions) {
        this.lexicon = lexicon;
        this.terms = terms;
        this.starts = starts;
        this.places = places;
        this.hasPositions = hasPositions;
    }

    @Override
    public TermsEnum iterator() {
        return new Cursor();
    }

    @Override
    public long size() {
        return terms.size;
    }

    @Override
    public boolean hasFreqs() {
        return hasPositions;
    }

    @Override
    public boolean hasPositions() {
        return hasPositions;
    }

    @Override
    public boolean hasOffsets() {
        return false;
    }

    @Override
    public boolean hasPayloads() {
        return false;
    }

    @Override
    public long getSumTotalTermFreq() {
        throw notCounted();
    }

    @Override
    public long getSumDocFreq() {
        throw notCounted();
    }

    @Override
    public int getDocCount() {
        throw notCounted();
    }

    private static UnsupportedOperationException notCounted() {
        return new UnsupportedOperationException("Lucene counts these as it writes");
    }

    private final class Cursor extends BaseTermsEnum {
        private final BytesRef term = new BytesRef();
        private int index = -1;

        @Override
        public @Nullable BytesRef next() {
            return ++index < terms.size ? term() : null;
        }

        @Override
        public BytesRef term() {
            return lexicon.term(terms.values[index], term);
        }

        @Override
        public SeekStatus seekCeil(BytesRef wanted) {
            int low = 0;
            for (int high = terms.size; low < high; ) {
                index = (low + high) >>> 1;
                if (term().compareTo(wanted) < 0) low = index + 1;
                else high = index;
            }
            index = low;
            return index == terms.size
                    ? SeekStatus.END
                    : term().equals(wanted) ? SeekStatus.FOUND : SeekStatus.NOT_FOUND;
        }

        @Override
        public void seekExact(long ord) {
            index = (int) ord;
        }

        @Override
        public long ord() {
            return index;
        }

        @Override
        public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) {
            return new Occurrences(places, starts[index], starts[index + 1]);
        }

        @Override
        public ImpactsEnum impacts(int flags) {
            return new SlowImpactsEnum(postings(null, flags));
        }

        @Override
        public int docFreq() {
            Occurrences all = new Occurrences(places, starts[index], starts[index + 1]);
            int documents = 0;
            while (all.nextDoc() != PostingsEnum.NO_MORE_DOCS) documents++;
            return documents;
        }

        @Override
        public long totalTermFreq() {
            throw notCounted();
        }
    }

    private static final class Occurrences extends PostingsEnum {
        private final int[] places;
        private final int end;
        private int document = -1;
        private int documentEnd;
        private int next;
        private int frequency;

        Occurrences(int[] places, int start, int end) {
            this.places = places;
            this.documentEnd = start;
            this.end = end;
        }

        @Override
        public int nextDoc() {
            int at = documentEnd;
            if (at == end) {
                document = NO_MORE_DOCS;
                return document;
            }
            next = at;
            int found = places[at++] >>> POSITION_BITS;
            while (at < end && places[at] >>> POSITION_BITS == found) at++;
            documentEnd = at;
            frequency = at - next;
            document = found;
            return found;
        }

        @Override
        public int docID() {
            return document;
        }

        @Override
        public int freq() {
            return frequency;
        }

        @Override
        public int nextPosition() {
            return places[next++] & MAX_POSITION;
        }

        @Override
        public int advance(int target) throws IOException {
            return slowAdvance(target);
        }

        @Override
        public long cost() {
            return (long) end - documentEnd;
        }

        @Override
        public int startOffset() {
            return -1;
        }

        @Override
        public int endOffset() {
            return -1;
        }

        @Override
        public @Nullable BytesRef getPayload() {
            return null;
        }
    }
}
