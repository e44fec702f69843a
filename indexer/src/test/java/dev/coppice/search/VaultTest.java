package dev.coppice.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class VaultTest extends SandboxTest {
    @Test
    void fieldsCompareAndSeeThroughLinksAndFrontMatterIsNoHit() throws IOException {
        box.write(
                "a.md",
                "---\ntags: [journal, 🌳/oak]\nrating: 10\ndue: 2026-03-15T09:30\ndirector: \"[[Ada Lee]]\"\n---\n# First\ntext\n");
        box.write("b.md", "---\ntags: [journal]\nrating: 6\ndue: 2026-04-01\n---\n# Second\ntext\n");
        box.index();
        for (String query :
                List.of("rating:>6", "due:2026-03", "due:2026-03-15", "due:<2026-04", "director:\"Ada Lee\"", "tag:🌳"))
            assertThat(box.found(query)).as(query).containsExactly("a.md");
        assertThat(box.search("tag:journal").rows("hits", "path")).containsExactly("a.md", "b.md");
        assertThat(box.json("tags").rows("tags", "tag", "files"))
                .containsExactlyInAnyOrder("journal 2", "🌳 1", "🌳/oak 1");
    }

    @Test
    void brokenLinksOrphansAndTheBacklinksOfWhatIsNoNote() throws IOException {
        box.write("sub/a.md", "[[Note#Kept]] [[Note#`a:b` flag]]\n[[Note#Lost]]\n[[Later]] ![[leaf.png]]\n");
        box.write("Note.md", "# Kept\n## `a:b` flag\n");
        box.write("sub/Note.md", "The vault's path comes first.");
        box.write("img/leaf.png", new byte[9]);
        box.index();
        assertThat(box.json("links", "--broken").rows("broken", "path", "line", "target"))
                .containsExactly("sub/a.md 2 Note#Lost", "sub/a.md 3 Later");
        assertThat(box.json("links", "--orphans").at("orphans")).isEqualTo(List.of("sub/Note.md", "sub/a.md"));
        for (String target : List.of("Later", "img/leaf.png"))
            assertThat(box.json("links", target).exits(0).rows("incoming", "path", "line"))
                    .containsExactly("sub/a.md 3");
    }

    @Test
    void followsTheLinksOfOrgHugoAndLogseq() throws IOException {
        box.write("one.org", "* One\n[[id:5f1c-77][two]]\n");
        box.write("two.org", ":PROPERTIES:\n:ID: 5f1c-77\n:END:\n* Two\n");
        box.write("content/post.md", "[next]({{< relref \"next.md\" >}}) ![](/img/leaf.png)\n");
        box.write("content/next.md", "next");
        box.write("static/img/leaf.png", new byte[9]);
        box.write("pages/hazel.md", "alias:: cobnut\n\n- a tree\n");
        box.write("pages/nuts.md", "- see [[cobnut]]\n");
        box.index();
        assertThat(box.json("links", "one.org").rows("outgoing", "path")).containsExactly("two.org");
        assertThat(box.json("links", "content/post.md").rows("outgoing", "path"))
                .containsExactlyInAnyOrder("content/next.md", "static/img/leaf.png");
        assertThat(box.json("links", "pages/hazel.md").rows("incoming", "path")).containsExactly("pages/nuts.md");
    }

    @Test
    void scoresCompareAcrossKbsAndANestedOneGivesNoDuplicates() throws IOException {
        box.write("films/Blade Runner.md", "A film.");
        box.write("jog.md", "A runner, a runner, a runner.");
        for (int i = 0; i < 30; i++) box.write(i + ".md", "Nothing much.");
        box.index();
        box.run("index", box.kb.resolve("films")).exits(0);
        assertThat(box.run("search", "--json", "--all", "blade runner").rows("hits", "path"))
                .containsExactly("Blade Runner.md", "jog.md");
    }
}
