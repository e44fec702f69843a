package dev.coppice.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.Sandbox;
import dev.coppice.cli.SandboxTest;
import dev.coppice.cli.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Adds a bundled grammar's published package under another name, as a user would add any other. */
class GrammarPackageTest extends SandboxTest {
    private static final String CODE = "class Saw {\n  void cut() {\n    hone();\n  }\n}\n";

    private Path source;

    @BeforeEach
    void copyThePackageWithoutItsQuery() throws IOException {
        source = Files.createDirectories(box.root.resolve("package"));
        Tools.run("cp", "-R", Tools.CHECKOUT.resolve("native/node_modules/tree-sitter-java/src"), source)
                .exits(0);
        Sandbox.create(
                source.resolve("tree-sitter.json"),
                "{\"grammars\": [{\"name\": \"java\", \"file-types\": [\"saw.mod\", \"sawfile\"], \"tags\": \"queries/gone.scm\"}]}");
        box.write("saw.mod", CODE);
        box.write("sawfile", CODE);
    }

    @Test
    void aTarballWithoutAQueryGetsOneDerivedAndSaysSo() throws IOException {
        Tools.run("tar", "czf", box.root.resolve("a.tgz"), "-C", box.root, "package")
                .exits(0);
        assertThat(box.json("plugin add", box.root.resolve("a.tgz"), "--name", "saw", "--trust")
                        .exits(0)
                        .err())
                .contains("queries/gone.scm", "derived", "--tags");
        box.index("--strict");
        assertThat(box.outline("saw.mod")).containsExactly("class Saw 1 5", "method cut 2 4");
        assertThat(box.json("refs", "hone").rows("references", "path", "symbol"))
                .containsExactly("saw.mod cut", "sawfile cut");
    }

    @Test
    void aGivenQueryThatMarksTheWholeTypeStillGivesEachMemberItsOwnLines() throws IOException {
        Path tags = Sandbox.create(box.root.resolve("tags.scm"), "(identifier) @name");
        assertThat(box.json("plugin add", source, "--name", "saw", "--tags", tags)
                        .exits(4)
                        .out())
                .contains("no @definition");
        Sandbox.create(
                tags,
                "(class_declaration (class_body (method_declaration name: (identifier) @name))) @definition.method");
        box.json("plugin add", source, "--name", "saw", "--tags", tags, "--trust")
                .exits(0);
        box.index("--strict");
        assertThat(box.outline("sawfile")).containsExactly("method cut 2 4");
    }
}
