package dev.coppice.navigate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;

class CodeTest extends SandboxTest {
    /** Each has a type Saw that takes after Tool, and calls hone from cut. */
    static Stream<Arguments> languages() {
        return Stream.of(
                Arguments.of("py", "class Saw(Tool):\n  def cut(self):\n    self.hone()"),
                Arguments.of("js", "class Saw extends Tool {\n cut() { this.hone() } }"),
                Arguments.of("tsx", "class Saw implements Tool<A> {\n cut() { return <a b={hone()}/> } }"),
                Arguments.of("go", "package a\ntype Saw struct { Tool }\nfunc (s Saw) cut() { s.hone() }"),
                Arguments.of("rs", "impl Tool for Saw {\n fn cut() { assert!(hone(1)); } }"),
                Arguments.of("cc", "class Saw : public a::Tool {\n void cut() { a->hone(); } };"),
                Arguments.of("cs", "class Saw : Tool {\n void cut() { a?.hone(); } }"),
                Arguments.of("rb", "class Saw < Tool\n def cut\n  hone\n end\nend"),
                Arguments.of("php", "<?php class Saw implements Tool {\n function cut() { $this->hone(); } }"),
                Arguments.of("kt", "class Saw : Tool() {\n fun cut() {\n  a.hone()\n }\n}\n"),
                Arguments.of("scala", "class Saw extends Tool {\n def cut = a.hone(1) }"),
                Arguments.of("swift", "class Saw: Tool {\n func cut() { a.hone() } }"),
                Arguments.of("ex", "defmodule Saw do\n @behaviour Tool\n def cut(a), do: A.hone(a)\nend"),
                Arguments.of("sol", "contract Saw is Tool {\n function cut() public { hone(); } }"),
                Arguments.of("pm", "package Saw;\nuse parent 'Tool';\nsub cut { $a->hone() }"),
                Arguments.of("ps1", "class Saw : Tool {\n [void] cut() { $this.hone() }\n}"),
                Arguments.of(
                        "vue",
                        "<template><p>hone()</p></template>\n<script lang='ts'>\nclass Saw extends Tool {\n cut(a: number) { hone() } }\n</script>"),
                Arguments.of(
                        "svelte", "<script>\nclass Saw extends Tool {\n cut() { hone() } }\n</script>\n<p>hone()</p>"),
                Arguments.of(
                        "html",
                        "<h1>É</h1><p>hone()</p>\n<script>\nclass Saw extends Tool {\n cut() { hone() } }\n</script>"),
                Arguments.of(
                        "ipynb",
                        "{\"nbformat\": 4, \"cells\": [{\"cell_type\": \"code\", \"source\": \"class Saw(Tool):\\n def cut(self): hone()\"}]}"));
    }

    @Test
    void everyLanguageGivesItsCallsAndSupertypes() throws IOException {
        List<String> files = new ArrayList<>();
        for (Arguments language : languages().toList())
            files.add(box.write("a." + language.get()[0], (String) language.get()[1])
                    .getFileName()
                    .toString());
        box.index("--strict");
        assertThat(box.json("refs", "Tool", "--kind", "implementation").rows("references", "path"))
                .containsExactlyInAnyOrderElementsOf(files);
        assertThat(box.json("refs", "hone").rows("references", "path", "kind", "symbol"))
                .containsExactlyInAnyOrderElementsOf(
                        files.stream().map(file -> file + " call cut").toList());
        assertThat(box.json("symbols", "cut").rows("symbols", "path")).containsExactlyInAnyOrderElementsOf(files);
    }

    private List<String> names(String file, String code) throws IOException {
        box.write(file, code);
        box.index("--strict");
        return box.json("outline", file).rows("symbols", "kind", "name");
    }

    @Test
    void aMacroErasesNoDefinition() throws IOException {
        assertThat(names("a.h", """
    #define FIELDS /* shared */ \\
      int flags;
    struct stool {
      FIELDS
      int age, *rings;
    };
    API int fell(struct stool* it);
    static void CALLBACK tick(void) { int local; }
    typedef int (WINAPI *visitor)(int);
    """))
                .containsExactly(
                        "macro FIELDS",
                        "struct stool",
                        "field age",
                        "field rings",
                        "prototype fell",
                        "function tick",
                        "type visitor");
        assertThat(box.json("refs", "API").rows("references", "line")).containsExactly("7");
        assertThat(names("a.cc", """
    class Rack::Slot {
      int count GUARDED_BY(mutex);
    };
    TEST_F(RackTest, Fills) { Rack rack(count); }
    """)).containsExactly("class Slot", "field count", "function Fills");
    }

    @Test
    void aConditionalInMidStatementCostsNoDefinition() throws IOException {
        String method = "  void %s(\n#if A\n int a) { if (a) {\n#else\n long a) { if (!a) {\n#endif\n"
                + " Run(a);\n".repeat(60) + "  } }\n";
        assertThat(names("a.cs", "class Saw {\n" + method.formatted("Cut") + method.formatted("Rip") + "}\n"))
                .containsExactly("class Saw", "method Cut", "method Rip");
    }

    @Test
    void definitionsThatHideInOtherFormsAreFound() throws IOException {
        assertThat(names("a.js", "exports.stack = retried(async () => 1);")).containsExactly("function stack");
        assertThat(names("a.rs", "when! {\n pub fn girth() -> u8 {\n 1 }\n}")).containsExactly("function girth");
        assertThat(box.outline("a.rs")).containsExactly("function girth 2 3");
        assertThat(names("a.rb", "class A\n attr_reader :bark, :sap\nend"))
                .containsExactly("class A", "accessor bark", "accessor sap");
        assertThat(names("a.tf", "resource \"aws_vpc\" \"main\" {}")).containsExactly("block aws_vpc.main");
        assertThat(names("a.cs", "class A { event H Fell; public static A operator +(A a, A b) => a; }"))
                .containsExactly("class A", "event Fell", "method operator +");
        assertThat(names("a.ts", "enum E { X }\nclass A { constructor(private b: B) {} }"))
                .containsExactly("enum E", "constant X", "class A", "method constructor", "property b");
        assertThat(names("a.md", "# Use\n```py\ndef stack(): pile()\n```\n"))
                .containsExactly("heading Use", "function stack");
        assertThat(box.json("refs", "pile").rows("references", "path")).isEmpty();
    }

    @Test
    void theKeysOfDataNeverDrownAnOutline() throws IOException {
        assertThat(names("a.yaml", "jobs:\n  build:\n    steps: []\n")).containsExactly("key jobs", "key build");
        assertThat(names(
                        "a.json",
                        "{\"all\": {"
                                + IntStream.range(0, 300)
                                        .mapToObj(key -> "\"k" + key + "\": 1")
                                        .collect(Collectors.joining(","))
                                + "}}"))
                .containsExactly("key all");
        assertThat(names("dump.json", "{\"a\": [" + "1,".repeat(3 << 20) + "1]}"))
                .isEmpty();
    }

    @Test
    void explainSaysHowMuchOfAFileDidNotParse() throws IOException {
        box.write("a.py", "def whole(): pass\n" + "?? $$ !!\n".repeat(2));
        box.index();
        assertThat((Integer) box.json("explain", "a.py").at("unparsed_percent")).isBetween(30, 60);
    }

    @Test
    void generatedFilesYieldAndCanBeLeftOutOfAGrep() throws IOException {
        box.write("pnpm-lock.yaml", "bundler: 1\n".repeat(2000));
        box.write("a.pb.go", "package a\ntype Bundler struct {}\n");
        box.write("app.js", "var a=bundler(1);".repeat(400));
        box.write("notes.txt", "We chose this bundler for its speed.\n");
        box.index();
        assertThat(box.found("which bundler")).startsWith("notes.txt").hasSize(4);
        assertThat(box.json("grep", "-il", "bundler", "--no-generated").rows("files", "path"))
                .containsExactly("notes.txt");
    }
}
