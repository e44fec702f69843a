package dev.coppice.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import dev.coppice.cli.Tools;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GitTest extends SandboxTest {
    private String git(String script) throws IOException {
        box.workingDirectory = box.kb;
        return Tools.run(box.program(
                        "sh",
                        "-ec",
                        "git() { command git -c user.name=t -c user.email=t -c core.quotepath=off \"$@\"; }; "
                                + script))
                .exits(0)
                .out();
    }

    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "sha1, true",
        "sha256, true",
        "sha1, git update-index --index-version 4",
        "sha1, git add -fN out/deep/new.md",
        "sha1, git update-index --split-index"
    })
    void whatGitTracksIsIndexedDespiteAnIgnoreRule(String hash, String indexForm) throws IOException {
        for (String path : List.of(
                "a.md",
                "kept.log",
                "é.log",
                "gone.log",
                "loose.log",
                "out/deep/kept.md",
                "out/deep/new.md",
                "out/loose.md",
                "out/b.txt",
                "cache/a.md")) box.write(path, "sloe");
        for (int i = 0; i < 150; i++) box.write("many/" + i + ".log", "sloe");
        box.write(".gitignore", "*.log\nout/\ncache/\n!*.txt\n");
        git("git init -q --object-format=" + hash + "; git add -f a.md kept.log é.log gone.log out/deep/kept.md many; "
                + indexForm + "; git -c splitIndex.maxPercentChange=100 rm -qr --cached gone.log many");
        box.index();
        assertThat(box.found("sloe"))
                .contains("kept.log", "out/deep/kept.md")
                .containsExactlyInAnyOrderElementsOf(git("git ls-files -co --exclude-standard | grep -v gitignore")
                        .lines()
                        .toList());
        assertThat(box.json("explain", "out/loose.md").at("rule")).isEqualTo("out/");
    }

    @Test
    void aLinkedWorktreeObeysItsRepositorysExcludesAndIsNotMistakenForItsParent() throws IOException {
        box.write("a.md", "sloe");
        git(
                "git init -q; git add .; git commit -qm one; git worktree add -q .worktrees/x; echo private.md >>.git/info/exclude; echo sloe >.worktrees/x/private.md");
        box.index();
        box.workingDirectory = box.kb.resolve(".worktrees/x");
        assertThat(box.run("search", "sloe").exits(0).err())
                .contains("worktree " + box.workingDirectory, "coppice index");
        assertThat(box.run("index", ".", "--json").exits(0).at("added")).isEqualTo(1);
        assertThat(box.run("search", "sloe").exits(0).err()).isEmpty();
    }

    @Test
    void anObsidianFilterMayLookAheadAndCannotHangARun() throws IOException {
        for (String path : List.of("private/a.md", "private/shared/b.md", "c.md")) box.write(path, "sloe");
        box.write(".obsidian/app.json", "{\"userIgnoreFilters\": [\"/^private/(?!shared).+/\"]}");
        assertThat(box.index().err()).isEmpty();
        assertThat(box.found("sloe")).containsExactlyInAnyOrder("private/shared/b.md", "c.md");
        box.write("x".repeat(200) + ".md", "sloe");
        box.write(".obsidian/app.json", "{\"userIgnoreFilters\": [\"/(?!y)x*x*x*x*x*x*x*y/\"]}");
        assertThat(box.index().err()).contains("takes too long");
    }

    @Test
    void theIndexOfPatternsOffersEveryPatternThatMatches() {
        Random random = new Random(8);
        List<String> atoms =
                List.of("a", "b", "ab.", "*", "?", "/", "**", "[ab]", "[!a]", "[]a]", "[[:alpha:]]", "\\a", "\\[", "é");
        List<Glob> globs = Stream.generate(() -> new Glob(random.ints(1 + random.nextInt(5), 0, atoms.size())
                        .mapToObj(atoms::get)
                        .collect(Collectors.joining())))
                .limit(1500)
                .toList();
        PatternIndex index = new PatternIndex(globs);
        List<String> letters = List.of("a", "b", "ab.", "/a", "[", "é");
        for (int round = 0; round < 400; round++) {
            String[] steps = Glob.steps(random.ints(1 + random.nextInt(5), 0, letters.size())
                    .mapToObj(letters::get)
                    .collect(Collectors.joining()));
            BitSet offered = index.candidates(steps, 0, steps.length);
            assertThat(offered.cardinality()).isLessThan(globs.size());
            assertThat(IntStream.range(0, globs.size())
                            .filter(i -> globs.get(i).matches(steps, 0, steps.length, true) && !offered.get(i)))
                    .isEmpty();
        }
    }
}
