package dev.coppice.analysis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.StopwordAnalyzerBase;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Passes each word through one of Lucene's analyzers. */
final class AnalyzerLanguage implements NaturalLanguage {
    private final StopwordAnalyzerBase analyzer;
    private final Set<String> stopWords = new HashSet<>();

    AnalyzerLanguage(StopwordAnalyzerBase analyzer) {
        this.analyzer = analyzer;
        for (Object word : analyzer.getStopwordSet()) stopWords.add(Folding.fold(new String((char[]) word)));
    }

    @Override
    public UnaryOperator<String> newStemmer() {
        return word -> {
            try (TokenStream tokens = analyzer.tokenStream("", word)) {
                CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
                tokens.reset();
                // The analyzer drops a stop word, which phrases need.
                String stem = tokens.incrementToken() ? term.toString() : word;
                tokens.end();
                return Folding.fold(stem);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    @Override
    public boolean isStopWord(Word word) {
        return word.whole() == null && stopWords.contains(word.spelling());
    }
}
