package dev.coppice.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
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
    void slicedSignaturesPassTheChunksThatAScanDoes() {
        Random random = new Random(3);
        SlicedSignatures sliced = new SlicedSignatures();
        byte[][] signatures = new byte[1000][];
        for (int chunk = 0; chunk < signatures.length; chunk++) {
            if (chunk % 50 == 0) {
                sliced.addUnsigned(chunk);
                continue;
            }
            signatures[chunk] = new byte[10 + random.nextInt(5)];
            random.nextBytes(signatures[chunk]);
            sliced.add(chunk, signatures[chunk], 2, signatures[chunk].length - 2);
        }
        for (int round = 0; round < 50; round++) {
            Trigrams wanted = new Trigrams(List.of(List.of("ash" + round), List.of("elm", round + "yew")));
            assertThat(sliced.passing(wanted).stream().toArray())
                    .isEqualTo(IntStream.range(0, signatures.length)
                            .filter(chunk -> signatures[chunk] == null
                                    || wanted.passes(signatures[chunk], 2, signatures[chunk].length - 2))
                            .toArray());
        }
    }

    @Test
    void aProcessThatStaysGivesTheSameLinesOnceItKeepsTheSignatures() throws Exception {
        for (int i = 0; i < 100; i++) box.write(i + ".txt", (i % 3 == 0 ? "hazel " : "alder ") + i + "\n");
        box.write("long.txt", "yew ".repeat(5000) + "hazel\n");
        box.index();
        box.write("3.txt", "felled\n");
        box.index();
        String once = box.json("grep", "hazel", "--limit", 1000).out().strip();
        assertThat(once).contains("\"6.txt", "long.txt").doesNotContain("\"3.txt");
        String request = "{\"command\": \"grep\", \"args\": {\"pattern\": \"hazel\", \"limit\": 1000}}\n";
        assertThat(box.feed(request.repeat(60), "batch", "--kb-path", box.kb)
                        .exits(0)
                        .out()
                        .lines())
                .hasSize(60)
                .containsOnly(once);
    }

    @Test
    void aSignatureWithoutATrigramRulesItsChunkOut() {
        assertThat(new Trigrams(List.of(List.of("hazel"))).passes(new byte[16], 0, 16))
                .isFalse();
        assertThat(new Trigrams(List.of(List.of("hazel"), List.of("ox"))).passesAll())
                .isTrue();
    }
}
