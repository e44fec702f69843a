package dev.coppice.analysis;

import java.util.function.UnaryOperator;

/** What analysis needs to know of a language. Thread-safe. */
public interface NaturalLanguage {
    NaturalLanguage ENGLISH = new English();

    /** Gives the folded term of a word in lower case. What it returns belongs to one thread. */
    UnaryOperator<String> newStemmer();

    /** Whether the word says nothing of a topic. Such words are indexed, for phrases, but score only if a query has no others. */
    boolean isStopWord(Word word);

    /** The language that one of Lucene's analyzers stems and normalises, with its stop words. */
    static NaturalLanguage of(org.apache.lucene.analysis.StopwordAnalyzerBase analyzer) {
        return new AnalyzerLanguage(analyzer);
    }
}
