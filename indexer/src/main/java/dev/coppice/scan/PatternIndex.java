package dev.coppice.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds, among very many patterns, the few that a path could match. Each pattern is filed under the rarest run of up to
 * four bytes that every match of it contains.
 */
final class PatternIndex {
    private static final int GRAM = 4;

    private final Map<Long, List<Integer>> byGram = new HashMap<>();
    private final BitSet unfiled = new BitSet();

    PatternIndex(List<Glob> globs) {
        List<List<Long>> grams = new ArrayList<>();
        Map<Long, Integer> counts = new HashMap<>();
        for (Glob glob : globs) {
            List<Long> own = new ArrayList<>();
            for (String literal : glob.literals()) {
                int length = Math.min(GRAM, literal.length());
                for (int at = 0; at + length <= literal.length(); at++) own.add(gram(literal, at, length));
            }
            own.forEach(gram -> counts.merge(gram, 1, Integer::sum));
            grams.add(own);
        }
        // A longer run has the larger number, and fewer paths have it.
        Comparator<Long> rarest = Comparator.<Long>comparingInt(gram -> counts.getOrDefault(gram, 0))
                .thenComparing(Comparator.reverseOrder());
        for (int i = 0; i < grams.size(); i++) {
            if (grams.get(i).isEmpty()) unfiled.set(i);
            else
                byGram.computeIfAbsent(Collections.min(grams.get(i), rarest), _ -> new ArrayList<>())
                        .add(i);
        }
    }

    private static long gram(String bytes, int start, int length) {
        long gram = 1;
        for (int at = start; at < start + length; at++) gram = gram << 8 | bytes.charAt(at);
        return gram;
    }

    /** The places of the patterns that could match the path of these steps. */
    BitSet candidates(String[] steps, int from, int to) {
        BitSet candidates = (BitSet) unfiled.clone();
        for (int step = from; step < to; step++) {
            for (int at = 0; at < steps[step].length(); at++) {
                for (int length = 1; length <= GRAM && at + length <= steps[step].length(); length++)
                    byGram.getOrDefault(gram(steps[step], at, length), List.of())
                            .forEach(candidates::set);
            }
        }
        return candidates;
    }
}
