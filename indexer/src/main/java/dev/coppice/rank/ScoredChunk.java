package dev.coppice.rank;

import org.jspecify.annotations.Nullable;

/**
 * A chunk with its score, and the parts of that which the scorer cannot work out again.
 *
 * @param cosine its likeness in meaning to the query, if it is among the nearest
 * @param repeats how many better hits its document has
 */
public record ScoredChunk(
        Ranker ranker,
        int chunk,
        float score,
        float proximity,
        float citations,
        @Nullable Float cosine,
        int repeats) {
    public int document() {
        return ranker.corpus().documentOf(chunk);
    }

    public int ordinal() {
        return ranker.corpus().ordinal(chunk);
    }

    ScoredChunk rescored(float newScore, int newRepeats) {
        return new ScoredChunk(ranker, chunk, newScore, proximity, citations, cosine, newRepeats);
    }
}
