package dev.coppice.query;

import dev.coppice.analysis.Keys;
import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.analysis.Word;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Settles the clauses whose meaning depends on the index. */
public final class Rewrites {
    private static final int MAX_EXPANSIONS = 300;
    private static final int MAX_PREFIXES = 40;

    private Rewrites() {}

    /** Makes each property a filter, or text. */
    public static Query resolveProperties(Query query, Dictionary dictionary) {
        return query.rewrite(
                clause -> !(clause instanceof Query.Property property)
                        ? clause
                        : dictionary.hasField(property.name())
                                ? new Query.Filter(new Condition.Key(Keys.field(property.name(), property.value())))
                                : property.otherwise(),
                true);
    }

    /** Gives each prefix the words that begin with it. */
    public static Query expandPrefixes(Query query, Dictionary dictionary, NaturalLanguage language) {
        Tokenizer tokenizer = new Tokenizer(language, 0);
        AtomicInteger expanded = new AtomicInteger();
        return query.rewrite(
                clause -> {
                    if (!(clause instanceof Query.Prefix prefix)) return clause;
                    List<Word> words = tokenizer.words(prefix.text());
                    if (words.isEmpty()
                            || words.getLast().kind() != Word.Kind.ORDINARY
                            || expanded.incrementAndGet() > MAX_PREFIXES) return new Query.Words(prefix.text());
                    return new Query.Prefix(
                            prefix.text(),
                            dictionary.spellingsStartingWith(words.getLast().spelling(), MAX_EXPANSIONS));
                },
                true);
    }
}
