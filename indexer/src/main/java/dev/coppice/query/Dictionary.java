package dev.coppice.query;

import java.util.List;

/** What rewrites may ask of the indexes being searched. A spelling is a word folded but not stemmed. */
public interface Dictionary {
    /** Whether some document has this field, as in its front matter. */
    boolean hasField(String name);

    /** Whether the term is in some text, title, file name or folder name. */
    boolean hasTerm(String term);

    /** How many chunks have the term in their text. */
    long frequency(String term);

    List<String> spellingsStartingWith(String prefix, int limit);

    List<String> spellingsNear(String spelling, int edits);
}
