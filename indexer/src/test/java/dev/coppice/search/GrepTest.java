package dev.coppice.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import dev.coppice.cli.Tools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrepTest extends SandboxTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-C1 ash",
                "-A2 oak",
                "-B3 -w ash",
                "-c é",
                "-l elm",
                "-v -c a",
                "-v ash",
                "-w -i ASH|é",
                "-g *.{txt,c} -g !f1* oak",
                "--vimgrep elm$"
            })
    void printsWhatRipgrepPrints(String options) throws IOException {
        Random random = new Random(15);
        List<String> words = List.of("ash", "oak", "elm", "ashen", "é", "éash", "ash_1", "\n", "\n", "\n");
        for (int file = 0; file < 12; file++)
            box.write(
                    "f" + file + List.of(".txt", ".log", ".c").get(file % 3),
                    random.ints(file * 400L, 0, words.size())
                            .mapToObj(words::get)
                            .collect(Collectors.joining(" "))
                            .replace(" \n", "\n"));
        box.index();
        box.workingDirectory = box.kb;
        String ours = box.run((Object[]) ("grep --limit 0 " + options).split(" ", -1))
                .exits(0)
                .out();
        List<Object> theirs = new ArrayList<>(List.of(Tools.require("rg"), "--sort=path", "-n", "--no-heading"));
        Collections.addAll(theirs, (Object[]) (options + " .").split(" ", -1));
        assertThat(ours)
                .isNotEmpty()
                .isEqualTo(Tools.run(box.program(theirs.toArray())).out().replaceAll("(?m)^\\./", ""));
    }

    @Test
    void aPrintedPathOpensFromWhereOneStandsAndJsonKeepsItsOwn() throws IOException {
        box.write("pkg/a/a.py", "");
        box.write("pkg/b/b.py", "def stack():\n  pile()\n");
        box.index();
        box.workingDirectory = box.kb.resolve("pkg/a");
        assertThat(box.run("grep", "-p", "pile").out()).isEqualTo("../b/b.py:2:stack:  pile()\n");
        assertThat(box.run("search", "--vimgrep", "pile").out()).isEqualTo("../b/b.py:2:3:  pile()\n");
        assertThat(box.run("search", "-l", "pile").out()).isEqualTo("../b/b.py\n");
        assertThat(box.json("grep", "pile").rows("matches", "path", "symbol")).containsExactly("pkg/b/b.py stack");
        box.workingDirectory = box.home;
        assertThat(box.run("grep", "-l", "pile", "--kb-path", box.kb).out()).isEqualTo(box.kb + "/pkg/b/b.py\n");
    }

    @Test
    void findingNothingFailsOnlyOnRequestAndANewlineGetsAMessage() throws IOException {
        box.write("a.txt", "a\\nb\n");
        box.index();
        box.json("grep", "zzz").exits(0);
        box.json("grep", "zzz", "--fail-empty").exits(1);
        box.json("search", "zzz", "--fail-empty").exits(1);
        box.json("grep", "a\\\\nb[^\\n]*", "--fail-empty").exits(0);
        for (String pattern : List.of("a\nb", "a\\nb"))
            assertThat(box.json("grep", pattern).fails(2, "invalid_pattern")).contains("newline");
    }

    @Test
    void aPageMatchesAsItIsWrittenAndAsItIsSeen() throws IOException {
        box.write(
                "a.html",
                "<p>haw<b>thorn</b></p>\n" + "<p>filler of a line</p>\n".repeat(400)
                        + "<button id=\"keepBtn\">Keep</button>\n<script>keepBtn.focus()</script>\n<!-- keepBtn -->");
        box.write("a.py", "keepBtn");
        box.index();
        assertThat(box.json("grep", "keepBtn", "--lang", "html").rows("matches", "line", "text"))
                .containsExactly(
                        "402 <button id=\"keepBtn\">Keep</button>",
                        "403 <script>keepBtn.focus()</script>",
                        "404 <!-- keepBtn -->");
        assertThat(box.json("grep", "hawthorn").rows("matches", "line")).containsExactly("1");
    }
}
