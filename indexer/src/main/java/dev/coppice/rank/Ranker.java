package dev.coppice.rank;

import static java.util.Objects.requireNonNull;

import dev.coppice.analysis.Keys;
import dev.coppice.document.Role;
import dev.coppice.json.Records;
import dev.coppice.query.ScoredTerms;
import dev.coppice.store.Candidates;
import dev.coppice.store.Corpus;
import dev.coppice.store.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SequencedMap;
import java.util.Set;

/** Picks and scores the best of one KB's candidates. */
public final class Ranker {
    /** Proximity needs positions, so it is worked out for the best chunks of so many of the best documents. */
    private static final int RESCORED_DOCUMENTS = 60;

    private static final int RESCORED_CHUNKS = 10;
    private static final int RESCORED_CHUNKS_FOR_ONE_HIT = 3;

    /** What each further hit from one document keeps of its score, so that no document fills the page. */
    private static final float REPEAT = 0.7f;

    private static final Comparator<ScoredChunk> AMONG_EQUALS = Comparator.comparingInt(ScoredChunk::repeats)
            .thenComparingInt(hit -> hit.ranker().kb)
            .thenComparingInt(ScoredChunk::document)
            .thenComparingInt(ScoredChunk::ordinal);
    private static final Comparator<ScoredChunk> BEST_FIRST =
            (a, b) -> a.score() == b.score() ? AMONG_EQUALS.compare(a, b) : Float.compare(b.score(), a.score());

    private final int kb;
    private final Candidates candidates;
    private final Corpus corpus;
    private final ScoredTerms query;
    private final CollectionStatistics statistics;
    private final Set<Signal> signals;
    private final Scorer scorer;

    /** {@code kb} is the KB's place among those of the search. */
    public Ranker(
            int kb, Candidates candidates, ScoredTerms query, CollectionStatistics statistics, Set<Signal> signals)
            throws IOException {
        this.kb = kb;
        this.candidates = candidates;
        this.corpus = candidates.corpus();
        this.query = query;
        this.statistics = statistics;
        this.signals = signals;
        scorer = new Scorer(candidates, query, statistics, signals);
    }

    public int kb() {
        return kb;
    }

    public Corpus corpus() {
        return corpus;
    }

    /** Chunks among which are the first {@code count} hits, with those that are near the query in meaning. */
    public List<ScoredChunk> best(BitSet matched, Map<Integer, Float> cosines, int count, boolean oneForEachFile)
            throws IOException {
        int rescoredChunks = oneForEachFile ? RESCORED_CHUNKS_FOR_ONE_HIT : RESCORED_CHUNKS;
        List<int[]> groups = bestGroups(matched, Math.max(count, RESCORED_DOCUMENTS), oneForEachFile);
        BitSet rescored = new BitSet();
        BitSet others = new BitSet();
        for (int place = 0; place < groups.size(); place++) {
            int[] chunks = groups.get(place);
            for (int i = 0;
                    i < Math.min(chunks.length, oneForEachFile ? rescoredChunks : Math.max(count, rescoredChunks));
                    i++) (place < RESCORED_DOCUMENTS && i < rescoredChunks ? rescored : others).set(chunks[i]);
        }
        cosines.keySet().forEach(rescored::set);
        others.andNot(rescored);
        int[] chunks = rescored.stream().toArray();
        float[] proximity = Proximity.of(chunks, candidates.lookup(), query, statistics);
        List<ScoredChunk> hits = new ArrayList<>();
        float[] citations = citations(chunks);
        for (int i = 0; i < chunks.length; i++)
            hits.add(new ScoredChunk(
                    this,
                    chunks[i],
                    scorer.score(chunks[i], proximity[i], citations[i]),
                    proximity[i],
                    citations[i],
                    cosines.get(chunks[i]),
                    0));
        for (int chunk = others.nextSetBit(0); chunk >= 0; chunk = others.nextSetBit(chunk + 1))
            hits.add(new ScoredChunk(this, chunk, scorer.score(chunk), 0, 0, null, 0));
        return hits;
    }

    /** For each chunk, the logarithm of how many others refer or link to its file's name. */
    private float[] citations(int[] chunks) throws IOException {
        Map<Integer, String> keys = new HashMap<>();
        for (int chunk : chunks) {
            int document = corpus.documentOf(chunk);
            if (keys.containsKey(document)) continue;
            String path = corpus.address(document).path();
            int start = path.lastIndexOf('/') + 1;
            String name = path.substring(start, path.lastIndexOf('.') < start ? path.length() : path.lastIndexOf('.'));
            keys.put(
                    document,
                    (corpus.roles(document) & Role.DOCUMENTATION.bit()) != 0 ? Keys.link(name) : Keys.reference(name));
        }
        statistics.expect(Field.KEY, keys.values());
        float[] citations = new float[chunks.length];
        for (int i = 0; i < chunks.length; i++)
            citations[i] = (float) Math.log1p(
                    (double) statistics.chunksWith(Field.KEY, requireNonNull(keys.get(corpus.documentOf(chunks[i])))));
        return citations;
    }

    private int groupOf(int chunk, boolean byFile) {
        return byFile ? corpus.fileOf(corpus.documentOf(chunk)) : corpus.documentOf(chunk);
    }

    /** The matching chunks of the best documents or files, the best first in both orders. */
    private List<int[]> bestGroups(BitSet matched, int count, boolean byFile) {
        Scores best = new Scores(corpus.documentLimit());
        BitSet present = new BitSet();
        for (int chunk = matched.nextSetBit(0); chunk >= 0; chunk = matched.nextSetBit(chunk + 1)) {
            int group = groupOf(chunk, byFile);
            present.set(group);
            best.set(group, Math.max(best.get(group), scorer.score(chunk)));
        }
        // A float that is not negative sorts as its bits do. Ties go to the earlier path.
        PriorityQueue<Long> top = new PriorityQueue<>();
        for (int group = present.nextSetBit(0); group >= 0; group = present.nextSetBit(group + 1)) {
            long place = (long) Float.floatToIntBits(best.get(group)) << 32 | (Integer.MAX_VALUE - group);
            if (top.size() == count && top.element() < place) top.remove();
            if (top.size() < count) top.add(place);
        }
        present.clear();
        SequencedMap<Integer, List<Scored>> groups = new LinkedHashMap<>();
        while (!top.isEmpty()) {
            int group = Integer.MAX_VALUE - top.remove().intValue();
            present.set(group);
            groups.putFirst(group, new ArrayList<>());
        }
        for (int chunk = matched.nextSetBit(0); chunk >= 0; chunk = matched.nextSetBit(chunk + 1)) {
            if (present.get(groupOf(chunk, byFile)))
                requireNonNull(groups.get(groupOf(chunk, byFile)))
                        .add(new Scored(chunk, scorer.score(chunk), corpus.documentOf(chunk), corpus.ordinal(chunk)));
        }
        List<int[]> ordered = new ArrayList<>();
        for (List<Scored> group : groups.values()) {
            group.sort(null);
            int[] chunks = new int[group.size()];
            for (int i = 0; i < chunks.length; i++) chunks[i] = group.get(i).chunk;
            ordered.add(chunks);
        }
        return ordered;
    }

    private record Scored(int chunk, float score, int document, int ordinal) implements Comparable<Scored> {
        @Override
        public int compareTo(Scored other) {
            if (score != other.score) return Float.compare(other.score, score);
            return document != other.document
                    ? Integer.compare(document, other.document)
                    : Integer.compare(ordinal, other.ordinal);
        }
    }

    /** Sorts hits from any number of KBs, and lets the later ones of each document fall back, or of each file drop out. */
    public static List<ScoredChunk> inOrder(List<ScoredChunk> hits, boolean oneForEachFile) {
        Map<Long, Integer> seen = new HashMap<>();
        List<ScoredChunk> kept = new ArrayList<>();
        for (ScoredChunk hit : hits.stream().sorted(BEST_FIRST).toList()) {
            int repeats = seen.merge(
                            (long) hit.ranker().kb << 32 | hit.ranker().groupOf(hit.chunk(), oneForEachFile),
                            1,
                            Integer::sum)
                    - 1;
            if (repeats == 0 || !oneForEachFile) kept.add(hit.rescored(hit.score() * repeatFactor(repeats), repeats));
        }
        kept.sort(BEST_FIRST);
        return kept;
    }

    private static float repeatFactor(int repeats) {
        return repeats == 0 ? 1 : (float) Math.pow(REPEAT, repeats);
    }

    float roleFactor(int chunk) {
        return scorer.roleFactor(chunk);
    }

    /** For each of this ranker's hits, the score without any signal and then what each signal adds as it is switched on. */
    public Map<ScoredChunk, Map<String, Float>> explain(List<ScoredChunk> hits) throws IOException {
        Map<ScoredChunk, Map<String, Float>> parts = new HashMap<>();
        Set<Signal> on = EnumSet.noneOf(Signal.class);
        Scorer before = new Scorer(candidates, query, statistics, Set.of());
        for (ScoredChunk hit : hits)
            parts.put(
                    hit,
                    new LinkedHashMap<>(
                            Map.of("passage", before.score(hit.chunk(), hit.proximity(), hit.citations()))));
        for (Signal signal : Signal.values()) {
            if (signals.contains(signal)) on.add(signal);
            Scorer after = new Scorer(candidates, query, statistics, Set.copyOf(on));
            for (Map.Entry<ScoredChunk, Map<String, Float>> entry : parts.entrySet()) {
                ScoredChunk hit = entry.getKey();
                entry.getValue()
                        .put(
                                Records.label(signal),
                                after.score(hit.chunk(), hit.proximity(), hit.citations())
                                        - before.score(hit.chunk(), hit.proximity(), hit.citations()));
            }
            before = after;
        }
        parts.forEach((hit, own) -> {
            own.put("role_factor", roleFactor(hit.chunk()));
            if (hit.cosine() != null) own.put("cosine", hit.cosine());
            own.put("repeat_factor", repeatFactor(hit.repeats()));
        });
        return parts;
    }
}
