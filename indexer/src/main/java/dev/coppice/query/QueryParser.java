package dev.coppice.query;

import dev.coppice.config.CoppiceException;
import java.text.Normalizer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Makes a tree of whatever was typed or pasted. Nothing is a syntax error. */
public final class QueryParser {
    public static final int MAX_CHARACTERS = 200_000;

    private QueryParser() {}

    /** Dates and ages are read by the clock, which is asked for only then: loading a time zone slows a start. */
    public static Query parse(String typed, Supplier<Clock> clock) {
        if (typed.length() > MAX_CHARACTERS)
            throw tooLong("The query is longer than " + MAX_CHARACTERS + " characters.");
        List<Token> tokens = Token.split(Normalizer.normalize(typed, Normalizer.Form.NFC));
        List<Query.Clause> clauses = new ArrayList<>();
        boolean joinsPrevious = false;
        for (Token token : tokens) {
            if (token.isOr() && tokens.size() > 1) {
                joinsPrevious = !clauses.isEmpty();
                continue;
            }
            Query.Clause clause = token.negated() ? new Query.Not(leaf(token, clock)) : leaf(token, clock);
            if (joinsPrevious) {
                List<Query.Clause> either = new ArrayList<>(Query.alternatives(clauses.removeLast()));
                either.add(clause);
                clause = new Query.Or(either);
            }
            clauses.add(clause);
            joinsPrevious = false;
        }
        return new Query(clauses);
    }

    private static Query.Clause leaf(Token token, Supplier<Clock> clock) {
        String written = token.asText();
        Query.TextClause text = token.quoted()
                ? new Query.Phrase(written)
                : token.isPrefix()
                        ? new Query.Prefix(written.substring(0, written.length() - 1), List.of())
                        : token.isSuffix()
                                ? new Query.Suffix(written.substring(1), List.of())
                                : new Query.Words(withoutElisions(written));
        if (token.key() == null) return text;
        String name = token.key().toLowerCase(Locale.ROOT);
        if (!Filters.isBuiltIn(name)) return new Query.Property(name, token.text(), text);
        Condition filter = Filters.parse(name, token.text(), clock);
        return filter == null ? text : new Query.Filter(filter);
    }

    /** The article in l'eau or dell'acqua says nothing, in whatever language the rest is. */
    private static String withoutElisions(String written) {
        if (written.indexOf('\'') < 0 && written.indexOf('’') < 0) return written;
        return written.replaceFirst("(?iU)^(\\W*)(?:[cdjlmnst]|\\w*qu|[dn]ell|d?all|sull|un)['’](?=\\p{L}{2})", "$1");
    }

    /** A filter that a request gives apart from its query, as {@code name:value} would. */
    public static Query.Clause filter(String name, String value, Supplier<Clock> clock) {
        if (!Filters.isBuiltIn(name)) return new Query.Filter(Filters.field(name, value));
        Condition filter = Filters.parse(name, value, clock);
        if (filter == null)
            throw CoppiceException.usage(
                    "invalid_argument",
                    name + " must be a date or an age, not " + value + ".",
                    "Write it like 2026-03-15, 2026-03 or 7d.");
        return new Query.Filter(filter);
    }

    static CoppiceException tooLong(String message) {
        return CoppiceException.usage("query_too_long", message, "Search for a part of it.");
    }
}
