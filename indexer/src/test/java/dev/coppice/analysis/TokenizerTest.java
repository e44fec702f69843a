package dev.coppice.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "20,500|20500",
                "20.500|20500",
                "20'500|20500",
                "20\u202f500|20500",
                "1.248,17|1248.17",
                "1,248.17|1248.17",
                "248,17|248.17",
                "0.500|0.500",
                "1234,567|1234.567",
                "1.2.3|1 2 3",
                "10.0.0.1|10 0 0 1",
                "1,2,345|1 2 345",
                "3.5x|3 5x",
                "ends at 12.|end at 12"
            })
    void aNumberIsOneWordHoweverItIsGrouped(String written, String terms) {
        assertThat(new Tokenizer(NaturalLanguage.ENGLISH, 4)
                        .words(written).stream().map(Word::term))
                .containsExactly(terms.split(" ", -1));
    }

    private static String terms(NaturalLanguage language, String text) {
        return new Tokenizer(language, 4)
                .words(text).stream()
                        .map(word -> String.join("+", word.parts()) + (word.whole() == null ? "" : "=" + word.whole()))
                        .collect(Collectors.joining(" "));
    }

    @Test
    void splitsIdentifiersAndKeepsThemWhole() {
        assertThat(terms(NaturalLanguage.ENGLISH, "parseHTTPHeader max_idle_ms URLs utf8 a1b2c3 C++ ___"))
                .isEqualTo("pars+http+header=parsehttphead max+idl+ms=maxidlem url utf+8=utf8 a1b2c3 c=c++");
    }

    @Test
    void foldsAndStemsEnglish() {
        assertThat(terms(NaturalLanguage.ENGLISH, "Cafés children WROTE soft\u00adly й"))
                .isEqualTo("cafe child write soft й");
    }

    @Test
    void pairsTheCharactersOfAScriptWithoutSpacesAcrossALineEnd() {
        assertThat(terms(NaturalLanguage.ENGLISH, "钥\n匙 x")).isEqualTo("钥=钥匙 匙 x");
    }

    @Test
    void takesAnotherLanguageFromOneOfLucenesAnalyzers() {
        NaturalLanguage russian = NaturalLanguage.of("ru");
        assertThat(new Tokenizer(russian, 0).words("Заметка заметками"))
                .map(Word::relative)
                .containsExactly("ru:заметк", "ru:заметк");
        assertThat(new Tokenizer(russian, 0).words("и the"))
                .map(russian::isStopWord)
                .containsExactly(true, false);
        List<Word> french = new Tokenizer(NaturalLanguage.of("fr"), 0).words("chiffrées chiffrer");
        assertThat(french.getFirst().relative())
                .isNotNull()
                .isEqualTo(french.getLast().relative());
    }

    @Test
    void anyBytesGiveWordsInOrderWithinTheText() {
        Random random = new Random(1);
        Tokenizer tokenizer = new Tokenizer(NaturalLanguage.ENGLISH, 4);
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = new byte[random.nextInt(40)];
            random.nextBytes(bytes);
            tokenizer.reset(bytes);
            for (int previous = 0; tokenizer.next() != null; previous = tokenizer.end()) {
                assertThat(List.of(previous, tokenizer.start(), tokenizer.end() - 1, bytes.length - 1))
                        .isSorted();
            }
        }
    }
}
