package dev.coppice.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The terms that one written word gives.
 *
 * @param parts one for each position: {@code parseHttpHeader} gives parse, http, header
 * @param whole a further term at the first position: the parts joined, {@code c++}, or a pair of characters in a
 *     script without spaces
 * @param spelling the word folded but not stemmed, for prefixes, spelling correction and narrowing a grep
 * @param relative a further term at the first position, as {@link NaturalLanguage} explains
 */
public record Word(
        Kind kind,
        String[] parts,
        @Nullable String whole,
        String spelling,
        String written,
        @Nullable String relative) {
    /** Spelled in place of a word too long to keep, so that a grep knows to read the file. */
    public static final String TOO_LONG = "\u0001";

    /** How the parts relate to the whole. */
    public enum Kind {
        ORDINARY,
        /** Ends in {@code ++} or {@code #}; the part alone means something else. */
        SIGNED,
        /** One character of Chinese, Japanese, Korean, Thai or the like, or an emoji. */
        UNSPACED
    }

    /** The one term that stands for the word. */
    public String term() {
        return whole != null ? whole : parts[0];
    }

    /** The terms that stand for the word in a phrase, one for each position. */
    public List<String> positions() {
        return kind == Kind.ORDINARY ? List.of(parts) : List.of(term());
    }
}
