package dev.coppice.rank;

import dev.coppice.analysis.Keys;
import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.document.Role;
import dev.coppice.document.Symbol;
import dev.coppice.query.ScoredTerms;
import dev.coppice.store.Candidates;
import dev.coppice.store.Corpus;
import dev.coppice.store.Field;
import dev.coppice.store.Lookup;
import dev.coppice.store.Postings;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores every chunk and document among one KB's candidates: BM25F over each of the two, then names and definitions. */
final class Scorer {
    private static final float CHUNK_K1 = 1.5f;
    private static final float CHUNK_B = 0.6f;
    private static final float DOCUMENT_B = 0.75f;
    private static final float DOCUMENT_K1 = 2f;

    private final float[] ofChunk;
    private final float[] ofDocument;
    private final Candidates candidates;
    private final Corpus corpus;
    private final Lookup lookup;
    private final CollectionStatistics statistics;
    private final Set<Signal> on;
    private final Frequencies inChunks;
    private final Frequencies inDocuments;
    private final int unwantedRoles;

    /** Weighted occurrences of one term, and where they are not zero. */
    private static final class Frequencies {
        final float[] values;
        int[] touched = new int[64];
        int size;

        Frequencies(int limit) {
            values = new float[limit];
        }

        void add(int index, float amount) {
            if (amount <= 0) return;
            if (values[index] == 0) {
                if (size == touched.length) touched = Arrays.copyOf(touched, size * 4);
                touched[size++] = index;
            }
            values[index] += amount;
        }

        void saturateInto(float[] scores, float weight, float k1) {
            for (int i = 0; i < size; i++) {
                float count = values[touched[i]];
                scores[touched[i]] += weight * count * (k1 + 1) / (count + k1);
                values[touched[i]] = 0;
            }
            size = 0;
        }
    }

    Scorer(Candidates candidates, ScoredTerms query, CollectionStatistics statistics, Set<Signal> on)
            throws IOException {
        this.candidates = candidates;
        this.corpus = candidates.corpus();
        this.lookup = candidates.lookup();
        this.statistics = statistics;
        this.on = on;
        ofChunk = new float[corpus.chunkLimit()];
        ofDocument = new float[corpus.documentLimit()];
        inChunks = new Frequencies(ofChunk.length);
        inDocuments = new Frequencies(ofDocument.length);
        for (Map.Entry<String, Float> term : query.terms().entrySet()) addTerm(term.getKey(), term.getValue());
        for (String term : query.joined()) addTerm(term, Signal.JOINED_WORDS.in(on));
        for (String term : query.abbreviations()) addFileName(term, Signal.ABBREVIATION.in(on));
        for (Map.Entry<String, Float> name : query.names().entrySet()) addDefinitions(name.getKey(), name.getValue());
        unwantedRoles = unwantedRoles(query);
    }

    private static int unwantedRoles(ScoredTerms query) {
        int roles = 0;
        Tokenizer tokenizer = new Tokenizer(NaturalLanguage.ENGLISH, 0);
        for (Role role : Role.values()) {
            if (tokenizer.words(role.askedForBy()).stream()
                    .noneMatch(word -> query.terms().containsKey(word.term()))) roles |= role.bit();
        }
        return roles;
    }

    private void addTerm(String term, float weight) throws IOException {
        Postings text = lookup.term(Field.TEXT, term);
        float perChunkWord = CHUNK_B / statistics.meanChunkLength();
        float perDocumentWord = DOCUMENT_B / statistics.meanDocumentLength();
        for (int i = 0; i < text.size(); i++) {
            int chunk = text.chunk(i);
            inChunks.add(chunk, text.count(i) / (1 - CHUNK_B + perChunkWord * corpus.length(chunk)));
            // Whole numbers add up the same in any order, which differs between an updated index and a fresh one.
            inDocuments.add(corpus.documentOf(chunk), text.count(i));
        }
        for (int i = 0; i < inDocuments.size; i++) {
            int document = inDocuments.touched[i];
            inDocuments.values[document] /=
                    1 - DOCUMENT_B + perDocumentWord * candidates.statistics().length(document);
        }
        addToChunks(Field.NAME, term, Signal.NAMES.in(on));
        addToChunks(Field.CONTEXT, term, Signal.CONTEXT.in(on));
        // A note's name is its title, where it has no other.
        for (Field field : List.of(Field.TITLE, Field.FILE_NAME)) {
            Postings titles = lookup.term(field, term);
            for (int i = 0; i < titles.size(); i++)
                inDocuments.add(corpus.documentOf(titles.chunk(i)), Signal.TITLE.in(on));
        }
        inChunks.saturateInto(ofChunk, weight * statistics.chunkIdf(term), CHUNK_K1);
        inDocuments.saturateInto(
                ofDocument, weight * Signal.WHOLE_FILE.in(on) * statistics.documentIdf(term), DOCUMENT_K1);
        addFileName(term, weight);
    }

    private void addToChunks(Field field, String term, float weight) throws IOException {
        Postings found = lookup.term(field, term);
        for (int i = 0; i < found.size(); i++) inChunks.add(found.chunk(i), weight);
    }

    /** A word counts for more in a short name, and for more the fewer names have it. */
    private void addFileName(String term, float weight) throws IOException {
        Postings names = lookup.term(Field.FILE_NAME, term);
        float inName = names.size() == 0
                ? 0
                : weight
                        * Signal.FILE_NAME.in(on)
                        * statistics.documentIdf(statistics.chunksWith(Field.FILE_NAME, term));
        for (int i = 0; i < names.size(); i++) {
            int document = corpus.documentOf(names.chunk(i));
            ofDocument[document] += inName / (float) Math.sqrt(Math.max(1, corpus.nameLength(document)));
        }
        Postings folders = lookup.term(Field.DIRECTORIES, term);
        float inFolder = folders.size() == 0
                ? 0
                : weight
                        * Signal.DIRECTORIES.in(on)
                        * statistics.documentIdf(statistics.chunksWith(Field.DIRECTORIES, term));
        for (int i = 0; i < folders.size(); i++) ofDocument[corpus.documentOf(folders.chunk(i))] += inFolder;
    }

    private void addDefinitions(String name, float likelihood) throws IOException {
        long definers = 0;
        for (String key : Keys.definitions(name)) definers += statistics.chunksWith(Field.KEY, key);
        float worth = likelihood * Signal.DEFINITION.in(on) * statistics.chunkIdf(definers);
        BitSet counted = new BitSet();
        for (Symbol.Weight kind : Symbol.Weight.values()) {
            float share = switch (kind) {
                case TYPE -> 2f;
                case CALLABLE -> 1.2f;
                case MINOR -> 0.6f;
            };
            Postings found = lookup.term(Field.KEY, Keys.definition(kind, name));
            for (int i = 0; i < found.size(); i++) {
                if (!counted.get(found.chunk(i))) ofChunk[found.chunk(i)] += worth * share;
            }
            found.addTo(counted);
        }
    }

    float roleFactor(int chunk) {
        int roles = corpus.roles(corpus.documentOf(chunk)) & unwantedRoles;
        if (roles == 0) return 1;
        float kept = 1 - Signal.ROLE.in(on);
        // What a program wrote repeats a word far more often than a person does.
        return (roles & Role.GENERATED.bit()) != 0 ? kept * kept * kept : kept;
    }

    float score(int chunk, float proximity) {
        return (ofChunk[chunk] + ofDocument[corpus.documentOf(chunk)] + Signal.PROXIMITY.in(on) * proximity)
                * roleFactor(chunk);
    }
}
