package dev.coppice.rank;

import dev.coppice.analysis.Keys;
import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.document.Role;
import dev.coppice.document.Symbol;
import dev.coppice.document.Tune;
import dev.coppice.query.ScoredTerms;
import dev.coppice.store.Candidates;
import dev.coppice.store.Corpus;
import dev.coppice.store.Field;
import dev.coppice.store.Lookup;
import dev.coppice.store.Postings;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores every chunk and document among one KB's candidates: BM25F over each of the two, then names and definitions. */
final class Scorer {
    private static final float CHUNK_K1 = 1.5f;
    private static final float CHUNK_B = 0.6f;
    private static final float DOCUMENT_B = 0.75f;
    private static final float DOCUMENT_K1 = 2f;

    /** A question that begins so is about use, and code keeps only this share of its score beside documentation. */
private static final Set<String> QUESTION_WORDS = Set.of("how", "can", "should");
private static final float CODE_FOR_A_QUESTION = 0.7f;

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
private final boolean asksHow; float k1, dk1, cb, prox;
private final Map<Integer, Float> keptByRoles = new HashMap<>();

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

        /** Those that are {@code explained} by a relative get only {@link #EXACT_FORM} of the weight. Returns them with the others added. */
        BitSet saturateInto(float[] scores, float weight, float k1, BitSet explained, boolean marks) {
            float exact = Tune.f("exact", 0.3f);
            for (int i = 0; i < size; i++) {
                float count = values[touched[i]];
                scores[touched[i]] +=
                        (explained.get(touched[i]) ? exact : 1) * weight * count * (k1 + 1) / (count + k1);
                values[touched[i]] = 0;
                if (marks) explained.set(touched[i]);
            }
            size = 0;
            return explained;
        }
    }

    Scorer(Candidates candidates, ScoredTerms query, CollectionStatistics statistics, Set<Signal> on)
            throws IOException {
        this.candidates = candidates;
        this.corpus = candidates.corpus();
        this.lookup = candidates.lookup();
        this.statistics = statistics;
        this.on = on; boolean code = statistics.isMostlyCode(); k1 = code ? Tune.f("k1", CHUNK_K1) : Tune.f("pk1", CHUNK_K1); dk1 = code ? Tune.f("dk1", DOCUMENT_K1) : Tune.f("pdk1", DOCUMENT_K1); cb = code ? CHUNK_B : Tune.f("pb", CHUNK_B);
        ofChunk = new float[corpus.chunkLimit()];
        ofDocument = new float[corpus.documentLimit()];
        inChunks = new Frequencies(ofChunk.length);
        inDocuments = new Frequencies(ofDocument.length);
        for (Map.Entry<String, Float> term : query.terms().entrySet())
            addWord(term.getKey(), query.relativesOf(term.getKey()), term.getValue());
        for (String term : query.joined()) addWord(term, Map.of(), Signal.JOINED_WORDS.in(on));
        for (Map.Entry<String, Float> term : query.feedback().entrySet())
            addShared(term.getKey(), term.getValue() * Signal.FEEDBACK.in(on));
        for (String term : query.abbreviations()) addFileName(term, Signal.ABBREVIATION.in(on));
        for (Map.Entry<String, Float> name : query.names().entrySet()) addDefinitions(name.getKey(), name.getValue());
        unwantedRoles = on.contains(Signal.ROLE) ? unwantedRoles(query) : 0;
asksHow = on.contains(Signal.ROLE) && statistics.isMostlyCode() && !query.sequence().isEmpty() && QUESTION_WORDS.contains(query.sequence().getFirst());
}

    private int unwantedRoles(ScoredTerms query) throws IOException {
        int roles = 0;
        Tokenizer tokenizer = new Tokenizer(NaturalLanguage.ENGLISH, 0);
        for (Role role : Role.values()) {
            if (tokenizer.words(role.askedForBy()).stream()
                    .noneMatch(word -> NaturalLanguage.ENGLISH.isStopWord(word)
                            ? !query.sequence().isEmpty()
                                    && query.sequence().getFirst().equals(word.term())
                            : query.terms().containsKey(word.term()))) roles |= role.bit();
        }
        return statistics.isMostlyCode() ? roles : roles & ~(Role.DOCUMENTATION.bit() | Role.DATA.bit());
    }

    /** A word's relatives count together as one term, and its exact form then adds a little. */
    private void addWord(String term, Map<String, Float> relatives, float weight) throws IOException {
        BitSet chunks = new BitSet();
        BitSet documents = new BitSet();
        if (!relatives.isEmpty()) {
            
            float chunkIdf = Float.MAX_VALUE;
            float documentIdf = Float.MAX_VALUE;
            float best = Collections.max(relatives.values());
            for (Map.Entry<String, Float> relative : relatives.entrySet()) {
                count(relative.getKey(), relative.getValue());
                if (relative.getValue() < best) continue;
                chunkIdf = Math.min(chunkIdf, statistics.chunkIdf(relative.getKey()));
                documentIdf = Math.min(documentIdf, statistics.documentIdf(relative.getKey()));
            }
            finishCounting(relatives.keySet());
            inChunks.saturateInto(ofChunk, weight * chunkIdf, k1, chunks, true);
            inDocuments.saturateInto(
                    ofDocument,
                    weight * Signal.WHOLE_FILE.in(on) * documentIdf,
                    dk1,
                    documents,
                    true);
            for (Map.Entry<String, Float> relative : relatives.entrySet())
                addFileName(relative.getKey(), weight * relative.getValue() * (1 - Tune.f("exact", 0.3f)));
            if (best < 1) {
                chunks.clear();
                documents.clear();
            }
        }
        count(term, 1);
        finishCounting(List.of(term));
        inChunks.saturateInto(ofChunk, weight * statistics.chunkIdf(term), k1, chunks, false);
        inDocuments.saturateInto(
                ofDocument,
                weight * Signal.WHOLE_FILE.in(on) * statistics.documentIdf(term),
                dk1,
                documents,
                false);
        addFileName(term, weight);
    }

    private void addShared(String term, float weight) throws IOException {
        countInChunks(term, 1);
        inChunks.saturateInto(ofChunk, weight * statistics.chunkIdf(term), CHUNK_K1, new BitSet(), false);
    }

    private Postings countInChunks(String term, float weight) throws IOException {
        Postings text = lookup.term(Field.TEXT, term);
        float b = cb;
        float perWord = b / statistics.meanChunkLength();
        for (int i = 0; i < text.size(); i++)
            inChunks.add(text.chunk(i), weight * text.count(i) / (1 - b + perWord * corpus.length(text.chunk(i))));
        return text;
    }

    private void count(String term, float weight) throws IOException {
        Postings text = countInChunks(term, weight);
        // Whole numbers add up the same in any order, which differs between an updated index and a fresh one.
        for (int i = 0; i < text.size(); i++)
            inDocuments.add(corpus.documentOf(text.chunk(i)), Math.round(weight * 8) * text.count(i));
        addToChunks(Field.NAME, term, weight * Signal.NAMES.in(on));
        addToChunks(Field.CONTEXT, term, weight * Signal.CONTEXT.in(on));
    }

    private void finishCounting(Collection<String> terms) throws IOException {
        float b = Tune.f("db", DOCUMENT_B);
        float perWord = b / statistics.meanDocumentLength();
        for (int i = 0; i < inDocuments.size; i++) {
            int document = inDocuments.touched[i];
            inDocuments.values[document] /=
                    8 * (1 - b + perWord * candidates.statistics().length(document));
        }
        // A note's name is its title, where it has no other.
        for (String term : terms) {
            for (Field field : List.of(Field.TITLE, Field.FILE_NAME)) {
                Postings titles = lookup.term(field, term);
                for (int i = 0; i < titles.size(); i++)
                    inDocuments.add(corpus.documentOf(titles.chunk(i)), Signal.TITLE.in(on));
            }
        }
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
        return keptByRoles.computeIfAbsent(corpus.roles(corpus.documentOf(chunk)), this::kept); }

/** The share of its score that a file with these roles keeps. */
private float kept(int roles) {
  float kept = 1;
  for (Role role : Role.values()) {
    if ((roles & unwantedRoles & role.bit()) != 0) kept = Math.min(kept, Tune.f(role.name(), switch (role) { case GENERATED -> 0.125f; case DOCUMENTATION, DATA -> 0.7f; default -> 0.5f; }));
  }
  return asksHow && (roles & Role.DOCUMENTATION.bit()) == 0 ? kept * Tune.f("how", CODE_FOR_A_QUESTION) : kept;
}

    float score(int chunk, float proximity, float citations) {
        return (ofChunk[chunk] + ofDocument[corpus.documentOf(chunk)] + Signal.PROXIMITY.in(on) * proximity)
                * (1 + Signal.CITATIONS.in(on) * citations)
                * roleFactor(chunk);
    }
}
