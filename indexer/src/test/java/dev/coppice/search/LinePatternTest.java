package dev.coppice.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.query.Deadline;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LinePatternTest {
    @Test
    void takesLiteralsFromTheParsedPattern() {
        assertThat(RequiredLiterals.of("(?mi)Hazel(?-i: Nut|s+\\.)?x(ab|cd)", false))
                .map(all -> all.stream()
                        .map(literal -> literal.text() + (literal.ignoreCase() ? "/i" : ""))
                        .toList())
                .containsExactly(List.of("hazel/i", "x/i", "ab/i"), List.of("hazel/i", "x/i", "cd/i"));
    }

    @Test
    void theQuickTestNeverRejectsALineThatTheEngineMatches() {
        Random random = new Random(6);
        List<String> atoms = List.of(
                "a", "B", "k", "ab", "(", ")", "(?i)", "(?-i)", "(?i:", "(?P<n>", "|", "?", "*", "+", "{0}", "{2}",
                "{,2}", "{01}", "[a]", "[]a]", "\\Q", "\\E", "\\x61", "\\141", "\\.", ".", "é", "\\pL");
        List<String> letters = List.of("a", "b", "A", "B", "\u212a", ".", "é", "{,2}", "]");
        int matched = 0;
        for (int round = 0; round < 30_000; round++) {
            String regex = random.ints(1 + random.nextInt(6), 0, atoms.size())
                    .mapToObj(atoms::get)
                    .collect(Collectors.joining());
            com.google.re2j.Pattern engine;
            try {
                engine = com.google.re2j.Pattern.compile(regex);
            } catch (com.google.re2j.PatternSyntaxException e) {
                continue;
            }
            LinePattern pattern = new LinePattern(regex, false, false, false);
            for (int i = 0; i < 10; i++) {
                String line = random.ints(random.nextInt(6), 0, letters.size())
                        .mapToObj(letters::get)
                        .collect(Collectors.joining());
                com.google.re2j.Matcher expected = engine.matcher(line);
                boolean found = expected.find();
                assertThat(pattern.find(line, Deadline.NONE) >= 0)
                        .as("%s on %s", regex, line)
                        .isEqualTo(found);
                if (!found) continue;
                matched++;
                assertThat(pattern.mayMatch(line)).as("%s on %s", regex, line).isTrue();
            }
        }
        assertThat(matched).isGreaterThan(10_000);
    }
}
