package dev.coppice.rank;

import static java.util.Objects.requireNonNull;

import dev.coppice.analysis.Keys;
import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.analysis.Word;
import dev.coppice.document.Role;
import dev.coppice.document.Symbol;
import dev.coppice.query.ScoredTerms;
import dev.coppice.store.Candidates;
import dev.coppice.store.Corpus;
import dev.coppice.store.Field;
import dev.coppice.store.Lookup;
import dev.coppice.store.Postings;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Scores every chunk and document among one KB's candidates: BM25F over each of the two, then names and definitions. */
final class Scorer {
    /** BM25's constants. Code repeats a word far more often than prose does, so there it saturates later. */
    private record Saturation(float chunkK1, float chunkB, float documentK1) {
        static final Saturation CODE = new Saturation(1.5f, 0.6f, 2f);
        static final Saturation PROSE = new Saturation(1f, 0.75f, 1.2f);
    }

    private static final float DOCUMENT_B = 0.75f;
    private static final float KEPT_BY_GENERATED = 0.125f;
    private static final float KEPT_BY_DOCUMENTATION = 0.7f;
    private static final int NOT_CODE = Role.DOCUMENTATION.bit() | Role.DATA.bit();
    private static final Role[] ROLES = Role.values();
    private static final Map<Role, List<Word>> ASKED_FOR_BY = new EnumMap<>(Role.class);

    static {
        Tokenizer tokenizer = new Tokenizer(NaturalLanguage.ENGLISH, 0);
        for (Role role : ROLES) ASKED_FOR_BY.put(role, tokenizer.words(role.askedForBy()));
    }

    /** A question that begins so is about use, and code keeps only this share of its score beside documentation. */
    private static final Pattern ABOUT_USE = Pattern.compile("(can|should) .*|how (do|to|can|should)");

    private static final float CODE_FOR_A_QUESTION = 0.5f;

    private final Scores ofChunk;
    private final Scores ofDocument;
    private final Candidates candidates;
    private final Corpus corpus;
    private final Lookup lookup;
    private final CollectionStatistics statistics;
    private final Set<Signal> on;
    private final Frequencies inChunks;
    private final Frequencies inDocuments;
    private final int unwantedRoles;
    private final boolean asksHow;
    private final BitSet foreign = new BitSet();
    private final Saturation saturation;

    Scorer(Candidates candidates, ScoredTerms query, CollectionStatistics statistics, Set<Signal> on)
            throws IOException {
        this.candidates = candidates;
        this.corpus = candidates.corpus();
        this.lookup = candidates.lookup();
        this.statistics = statistics;
        this.on = on;
        saturation = statistics.isMostlyCode() ? Saturation.CODE : Saturation.PROSE;
        ofChunk = new Scores(corpus.chunkLimit());
        ofDocument = new Scores(corpus.documentLimit());
        inChunks = new Frequencies(corpus.chunkLimit(), saturation.chunkK1);
        inDocuments = new Frequencies(corpus.documentLimit(), saturation.documentK1);
        for (Map.Entry<String, Float> term : query.terms().entrySet())
            addWord(term.getKey(), query.relativesOf(term.getKey()), term.getValue());
        for (String term : query.joined()) addWord(term, Map.of(), Signal.JOINED_WORDS.in(on));
        for (Map.Entry<String, Float> term : query.feedback().entrySet())
            addShared(term.getKey(), term.getValue() * Signal.FEEDBACK.in(on));
        for (String term : query.abbreviations()) addFileName(term, Signal.ABBREVIATION.in(on));
        for (Map.Entry<String, Float> name : query.names().entrySet()) addDefinitions(name.getKey(), name.getValue());
        for (String language : query.foreign())
            lookup.term(Field.KEY, Keys.naturalLanguage(language)).addTo(foreign);
        unwantedRoles = on.contains(Signal.ROLE) ? unwantedRoles(query) : 0;
        asksHow = on.contains(Signal.ROLE)
                && statistics.isMostlyCode()
                && query.sequence().size() > 1
                && ABOUT_USE
                        .matcher(String.join(" ", query.sequence().subList(0, 2)))
                        .matches();
    }

    private int unwantedRoles(ScoredTerms query) throws IOException {
        int roles = 0;
        for (Role role : ROLES) {
            if (requireNonNull(ASKED_FOR_BY.get(role)).stream()
                    .noneMatch(word -> NaturalLanguage.ENGLISH.isStopWord(word)
                            ? !query.sequence().isEmpty()
                                    && query.sequence().getFirst().equals(word.term())
                            : query.terms().containsKey(word.term()))) roles |= role.bit();
        }
        return statistics.isMostlyCode() ? roles : roles & ~NOT_CODE;
    }

    /** A word's relatives count together as one term, and its exact form then adds a little. */
    private void addWord(String term, Map<String, Float> relatives, float weight) throws IOException {
        BitSet chunks = new BitSet();
        BitSet documents = new BitSet();
        if (!relatives.isEmpty()) {

            // A stem belongs to one language, so it may be rarer than the word, which must not lift that language.
            float chunkIdf = statistics.chunkIdf(term);
            float documentIdf = statistics.documentIdf(term);
            float best = Collections.max(relatives.values());
            for (Map.Entry<String, Float> relative : relatives.entrySet()) {
                count(relative.getKey(), relative.getValue());
                if (relative.getValue() < best) continue;
                chunkIdf = Math.min(chunkIdf, statistics.chunkIdf(relative.getKey()));
                documentIdf = Math.min(documentIdf, statistics.documentIdf(relative.getKey()));
            }
            finishCounting(relatives.keySet());
            BitSet none = new BitSet();
            if (best >= 1) {
                chunks = inChunks.holders();
                documents = inDocuments.holders();
            }
            inChunks.saturateInto(ofChunk, weight * chunkIdf, none);
            inDocuments.saturateInto(ofDocument, weight * Signal.WHOLE_FILE.in(on) * documentIdf, none);
            for (Map.Entry<String, Float> relative : relatives.entrySet())
                addFileName(relative.getKey(), weight * relative.getValue() * (1 - Frequencies.EXACT_FORM));
        }
        count(term, 1);
        finishCounting(List.of(term));
        inChunks.saturateInto(ofChunk, weight * statistics.chunkIdf(term), chunks);
        inDocuments.saturateInto(
                ofDocument, weight * Signal.WHOLE_FILE.in(on) * statistics.documentIdf(term), documents);
        addFileName(term, weight);
    }

    private void addShared(String term, float weight) throws IOException {
        countInChunks(term, 1);
        inChunks.saturateInto(ofChunk, weight * statistics.chunkIdf(term), new BitSet());
    }

    private Postings countInChunks(String term, float weight) throws IOException {
        Postings text = lookup.term(Field.TEXT, term);
        float b = saturation.chunkB;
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
        float perWord = DOCUMENT_B / statistics.meanDocumentLength();
        inDocuments.divideBy(document ->
                8 * (1 - DOCUMENT_B + perWord * candidates.statistics().length(document)));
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
            ofDocument.add(document, inName / (float) Math.sqrt(Math.max(1, corpus.nameLength(document))));
        }
        Postings folders = lookup.term(Field.DIRECTORIES, term);
        float inFolder = folders.size() == 0
                ? 0
                : weight
                        * Signal.DIRECTORIES.in(on)
                        * statistics.documentIdf(statistics.chunksWith(Field.DIRECTORIES, term));
        for (int i = 0; i < folders.size(); i++) ofDocument.add(corpus.documentOf(folders.chunk(i)), inFolder);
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
                if (!counted.get(found.chunk(i))) ofChunk.add(found.chunk(i), worth * share);
            }
            found.addTo(counted);
        }
    }

    /** The share of its score that the chunk keeps, for its file's roles. */
    float roleFactor(int chunk) {
        int roles = corpus.roles(corpus.documentOf(chunk));
        int unwanted = roles & unwantedRoles;
        float kept = unwanted == 0
                ? 1
                : (unwanted & Role.GENERATED.bit()) != 0
                        ? KEPT_BY_GENERATED
                        : (unwanted & ~NOT_CODE) == 0 ? KEPT_BY_DOCUMENTATION : 1 - Signal.ROLE.in(on);
        return asksHow && (roles & Role.DOCUMENTATION.bit()) == 0 ? kept * CODE_FOR_A_QUESTION : kept;
    }

    private float factor(int chunk) {
        return roleFactor(chunk) * (foreign.get(chunk) ? 1 - Signal.LANGUAGE.in(on) : 1);
    }

    /** Before the signals that are worked out for the best chunks alone. */
    float score(int chunk) {
        return (ofChunk.get(chunk) + ofDocument.get(corpus.documentOf(chunk))) * factor(chunk);
    }

    float score(int chunk, float proximity, float citations) {
        return (ofChunk.get(chunk) + ofDocument.get(corpus.documentOf(chunk)) + Signal.PROXIMITY.in(on) * proximity)
                * (1 + Signal.CITATIONS.in(on) * citations)
                * factor(chunk);
    }
}
