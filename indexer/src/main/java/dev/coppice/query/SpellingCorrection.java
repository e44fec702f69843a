package dev.coppice.query;

import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.analysis.Word;
import dev.coppice.config.Spelling;
import dev.coppice.document.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Replaces each word that occurs nowhere by the nearest that does. Phrases, numbers and ids are left alone. */
public final class SpellingCorrection {
    private static final int SHORTEST_CORRECTED = 4;
    private static final int SHORTEST_WITH_TWO_SLIPS = 9;
    private static final int MAX_CORRECTED_WORDS = 12;

    private final Dictionary dictionary;
    private final QueryLanguages language;
    private final Tokenizer tokenizer;

    public SpellingCorrection(Dictionary dictionary, QueryLanguages language) {
        this.dictionary = dictionary;
        this.language = language;
        tokenizer = new Tokenizer(NaturalLanguage.ENGLISH, 6);
    }

    /** What to search for in place of each misspelt word. A query of many different words was pasted, and has none. */
    public Map<String, String> suggest(Query query) {
        Map<String, Word> words = new LinkedHashMap<>();
        for (Query.TextClause clause : query.wantedText()) {
            if (!(clause instanceof Query.Words plain) || plain.isDotted()) continue;
            for (Word word : tokenizer.words(plain.text())) {
                if (word.kind() == Word.Kind.ORDINARY && !language.isStopWord(word)) words.put(word.spelling(), word);
            }
            if (words.size() > MAX_CORRECTED_WORDS) return Map.of();
        }
        Map<String, String> corrections = new LinkedHashMap<>();
        words.forEach((typed, word) -> {
            if (typed.length() < SHORTEST_CORRECTED || !typed.chars().allMatch(Character::isLetter) || occurs(word))
                return;
            dictionary.spellingsNear(typed, typed.length() < SHORTEST_WITH_TWO_SLIPS ? 1 : 2).stream()
                    .filter(near -> isPlausible(typed, near))
                    .min(Comparator.<String>comparingInt(near -> Spelling.distance(typed, near))
                            .thenComparingLong(near -> -dictionary.frequency(
                                    tokenizer.words(near).getFirst().term()))
                            .thenComparing(Comparator.naturalOrder()))
                    .filter(_ -> !dictionary.isWord(typed))
                    .ifPresent(near -> corrections.put(typed, near));
        });
        return corrections;
    }

    public Query apply(Query query, Map<String, String> corrections) {
        if (corrections.isEmpty()) return query;
        return query.rewrite(
                clause -> clause instanceof Query.Words words
                        ? new Query.Words(corrected(words.text(), corrections))
                        : clause,
                false);
    }

    private String corrected(String written, Map<String, String> corrections) {
        Text text = Text.of(written);
        StringBuilder corrected = new StringBuilder();
        int copied = 0;
        tokenizer.reset(text.bytes());
        for (Word word = tokenizer.next(); word != null; word = tokenizer.next()) {
            String meant = corrections.get(word.spelling());
            if (meant == null) continue;
            corrected.append(text.slice(copied, tokenizer.start())).append(meant);
            copied = tokenizer.end();
        }
        return corrected + text.slice(copied, text.length());
    }

    /** Among short words, one letter for another mostly makes a different word, and people seldom slip on the first. */
    private static boolean isPlausible(String typed, String near) {
        if (!near.chars().allMatch(Character::isLetter) || near.length() < SHORTEST_CORRECTED) return false;
        if (typed.length() > 6) return true;
        boolean sameLetters = Arrays.equals(
                typed.chars().sorted().toArray(), near.chars().sorted().toArray());
        return sameLetters
                || (near.charAt(0) == typed.charAt(0)
                        && (typed.length() > SHORTEST_CORRECTED || near.length() > typed.length()));
    }

    private boolean occurs(Word word) {
        return !language.relativesOf(word).isEmpty()
                || dictionary.hasTerm(word.term())
                || (word.parts().length > 1 && Stream.of(word.parts()).allMatch(dictionary::hasTerm));
    }
}
