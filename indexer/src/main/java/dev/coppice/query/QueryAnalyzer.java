package dev.coppice.query;

import dev.coppice.analysis.Keys;
import dev.coppice.analysis.NaturalLanguage;
import dev.coppice.analysis.Tokenizer;
import dev.coppice.analysis.Word;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits a rewritten query's text into terms. Every filter, exclusion and phrase must hold, or one side of an {@code OR}
 * that has one. Of the plain words any one will do, and none is needed beside a phrase.
 */
public final class QueryAnalyzer {
    /** Of pasted text, the words after so many different terms are passed over. */
    public static final int MAX_TERMS = 1000;

    public static final int MAX_PHRASE_TERMS = 1000;

    /** So many make a sentence, which nobody expects to find as it stands. */
    private static final int SENTENCE_IDEOGRAPHS = 7;

    private final QueryLanguages language;
    private final Tokenizer tokenizer;
    private final boolean loose;
    private final Predicate<Word> isMeaningful;
    private final ScoredTerms.Builder scored;
    private final List<Condition.Key> symbols = new ArrayList<>();
    private final List<Condition.Key> kinds = new ArrayList<>();
    private boolean hasUnspacedRun;

    private QueryAnalyzer(Query query, QueryLanguages language, boolean loose) {
        this.language = language;
        tokenizer = new Tokenizer(NaturalLanguage.ENGLISH, 6);
        List<Word> words = tokenizer.words(query.prose());
        this.loose = loose
                || words.stream()
                                .filter(word ->
                                        Character.isIdeographic(word.written().codePointAt(0)))
                                .count()
                        >= SENTENCE_IDEOGRAPHS;
        boolean onlyStopWords = words.stream().allMatch(language::isStopWord);
        isMeaningful = word -> onlyStopWords || !language.isStopWord(word);
        scored = new ScoredTerms.Builder(tokenizer, isMeaningful, language);
    }

    /** With {@code loose}, any two neighbouring characters of a script without spaces match, and not only the whole run. */
    public static AnalyzedQuery analyze(Query query, QueryLanguages language, boolean loose) {
        return new QueryAnalyzer(query, language, loose).analyze(query);
    }

    private AnalyzedQuery analyze(Query query) {
        List<Condition> required = new ArrayList<>();
        Set<Condition> words = new LinkedHashSet<>();
        boolean hasPhrase = false;
        boolean hasFilter = false;
        for (Query.Clause clause : query.clauses()) {
            List<Query.Clause> alternatives = Query.alternatives(clause);
            List<Condition> any = new ArrayList<>();
            for (Query.Clause alternative : alternatives) addConditions(alternative, any);
            if (any.isEmpty()) continue;
            boolean isText = alternatives.stream().allMatch(Query.TextClause.class::isInstance);
            if (isText && alternatives.stream().noneMatch(Query.Phrase.class::isInstance)) {
                words.addAll(any);
                continue;
            }
            required.add(new Condition.Any(any));
            hasPhrase |= isText;
            hasFilter |= !isText && !(clause instanceof Query.Not not && not.clause() instanceof Query.TextClause);
        }
        Condition filter = new Condition.All(required);
        if (!hasPhrase && !(hasFilter && words.isEmpty())) required.add(new Condition.Any(List.copyOf(words)));
        return new AnalyzedQuery(
                new Condition.All(required),
                filter,
                scored.build(query.prose()),
                List.copyOf(symbols),
                List.copyOf(kinds),
                hasUnspacedRun);
    }

    private void addConditions(Query.Clause clause, List<Condition> any) {
        if (clause instanceof Query.TextClause text) {
            if (scored.size() < MAX_TERMS) addWanted(text, any);
        } else if (clause instanceof Query.Filter filter) {
            any.add(filter.condition());
            noteDefinitions(filter.condition());
        } else if (clause instanceof Query.Not not) {
            Condition excluded = not.clause() instanceof Query.Filter filter
                    ? filter.condition()
                    : excluded((Query.TextClause) not.clause());
            any.add(new Condition.Not(excluded));
        } else throw new IllegalArgumentException("not rewritten: " + clause);
    }

    private void noteDefinitions(Condition filter) {
        for (Condition each : filter instanceof Condition.Any any ? any.conditions() : List.<Condition>of()) {
            if (each instanceof Condition.Key key && !Keys.isOfDocument(key.key()))
                (key.key().startsWith(Keys.kind("")) ? kinds : symbols).add(key);
        }
    }

    /** Text in a passage excludes that passage, and text in a document's name or title the whole document. */
    private Condition excluded(Query.TextClause clause) {
        List<Word> words = tokenizer.words(clause.text());
        List<Condition> any = new ArrayList<>();
        List<Condition.Terms> forms = new ArrayList<>(
                words.size() == 1 && expansionsOf(clause) != null
                        ? expansions(words.getFirst(), clause)
                        : phrase(words));
        if (words.size() == 1 && clause instanceof Query.Words)
            language.relativesOf(words.getFirst()).forEach((term, weight) -> {
                if (weight == 1) forms.add(new Condition.Terms(List.of(term)));
            });
        for (Condition.Terms terms : forms) {
            any.add(terms);
            any.add(new Condition.Named(terms));
        }
        return new Condition.Any(any);
    }

    private void addWanted(Query.TextClause clause, List<Condition> any) {
        boolean dotted = clause instanceof Query.Words plain && plain.isDotted();
        List<Word> words = tokenizer.words(dotted ? clause.text().replaceFirst("[vV]", "") : clause.text());
        if (clause instanceof Query.Phrase || dotted) {
            any.addAll(phrase(words));
            scored.add(words);
            return;
        }
        if (expansionsOf(clause) != null && !words.isEmpty()) {
            Collection<Condition.Terms> expansions = expansions(words.getLast(), clause);
            any.addAll(expansions);
            scored.addExpansions(
                    words.getLast(),
                    expansions.stream()
                            .map(expansion -> expansion.terms().getFirst())
                            .toList());
        }
        int end = 0;
        while (end < Math.min(words.size(), MAX_TERMS)) {
            int start = end++;
            while (words.get(start).kind() == Word.Kind.UNSPACED
                    && words.get(end - 1).whole() != null) end++;
            addRun(words.subList(start, end), any);
        }
        scored.add(words.subList(0, end));
    }

    /** Takes one word, or a run of characters without spaces. */
    private void addRun(List<Word> run, List<Condition> any) {
        hasUnspacedRun |= run.size() > 2;
        if (loose && run.size() > 2) run.subList(0, run.size() - 1).forEach(pair -> any.addAll(phrase(List.of(pair))));
        else if (isMeaningful.test(run.getFirst())) {
            any.addAll(phrase(run));
            for (String relative : language.relativesOf(run.getFirst()).keySet())
                any.add(new Condition.Terms(List.of(relative)));
        }
    }

    private static @Nullable List<String> expansionsOf(Query.TextClause clause) {
        return clause instanceof Query.Prefix prefix
                ? prefix.expansions()
                : clause instanceof Query.Suffix suffix ? suffix.expansions() : null;
    }

    private Collection<Condition.Terms> expansions(Word start, Query.TextClause wildcard) {
        Set<Condition.Terms> terms = new LinkedHashSet<>(List.of(new Condition.Terms(List.of(start.term()))));
        for (String expansion : Objects.requireNonNull(expansionsOf(wildcard))) {
            for (Word word : tokenizer.words(expansion)) terms.add(new Condition.Terms(List.of(word.term())));
        }
        return terms;
    }

    /** An identifier is found whole or by its parts in a row, so it matches however it is cased. */
    private static List<Condition.Terms> phrase(List<Word> words) {
        List<String> terms = new ArrayList<>();
        for (Word word : words) terms.addAll(word.positions());
        if (terms.size() > MAX_PHRASE_TERMS)
            throw QueryParser.tooLong("A phrase has more than " + MAX_PHRASE_TERMS + " words.");
        if (terms.isEmpty()) return List.of();
        boolean isIdentifier = words.size() == 1 && terms.size() > 1;
        return isIdentifier
                ? List.of(new Condition.Terms(List.of(words.getFirst().term())), new Condition.Terms(terms))
                : List.of(new Condition.Terms(terms));
    }
}
