package dev.coppice.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrigramsTest extends SandboxTest {
    @Test
    void grepFindsEveryPieceOfEveryLineInAnyCase() throws IOException {
        Random random = new Random(18);
        int[] letters = "abcKkSs\u212aſéÉж語 _(".codePoints().toArray();
        List<String> lines = Stream.generate(() -> new String(
                        random.ints(30, 0, letters.length).map(i -> letters[i]).toArray(), 0, 30))
                .limit(200)
                .toList();
        for (int i = 0; i < lines.size(); i++)
            box.write(i + ".txt", ("# a line\n" + lines.get(i) + "\n").getBytes(UTF_8));
        box.index();
        for (int i = 0; i < lines.size(); i += 2) {
            int start = random.nextInt(20);
            String piece = lines.get(i).substring(start, start + 3 + random.nextInt(7));
            assertThat(box.json("grep", "-F", "--limit", 1000, "--", piece).rows("matches", "path"))
                    .as(piece)
                    .contains(i + ".txt");
            assertThat(box.json("grep", "-Fi", "--limit", 1000, "--", piece.toUpperCase(Locale.ROOT))
                            .rows("matches", "path"))
                    .as(piece)
                    .contains(i + ".txt");
        }
    }

    @Test
    void aSignatureWithoutATrigramRulesItsChunkOut() {
        assertThat(new Trigrams(List.of(List.of("hazel"))).passes(new byte[16], 0, 16))
                .isFalse();
        assertThat(new Trigrams(List.of(List.of("hazel"), List.of("ox"))).passesAll())
                .isTrue();
    }
}
