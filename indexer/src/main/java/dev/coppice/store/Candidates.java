package dev.coppice.store;

import java.util.BitSet;

/**
 * What a store gives the ranker. Chunks go by their numbers in the corpus.
 *
 * @param matched the chunks that meet the query
 * @param allowed those that meet its filter
 * @param isComplete the corpus has every match, so that asking for more depth would give the same
 */
public record Candidates(
        Corpus corpus, Lookup lookup, BitSet matched, BitSet allowed, Statistics statistics, boolean isComplete) {}
