package dev.coppice.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.cli.Sandbox;
import dev.coppice.cli.SandboxTest;
import dev.coppice.cli.Tools;
import dev.coppice.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanTest extends SandboxTest {
    private void plant(String... paths) throws IOException {
        for (String path : paths) box.write(path, "fern\n");
    }

    private List<String> indexed() {
        box.index("--allow-mass-removal");
        return box.found("fern").stream().sorted().toList();
    }

    @Test
    void namesComeBackAsTheyAreOnDisk() throws IOException {
        String[] names = {
            "trip plan.md",
            "trip_plan.md",
            "trip-plan.md",
            "Trip-Plan.md",
            "±.md",
            "chat/#garden.txt",
            "~ideas.md",
            "100%25 [a].md",
            "🌳.md",
            "cafe\u0301.md",
            "café.md",
            "line\nend.md",
            "-dash.md"
        };
        plant(names);
        assertThat(indexed()).containsExactlyInAnyOrder(names);
        for (String name : names)
            assertThat(box.json("show", "--", name).text("path")).isEqualTo(name);
    }

    @Test
    void whatIsNotOpenedIsListedWithItsReason() throws IOException {
        plant("a.md");
        box.write("large.txt", "fern ".repeat(300));
        box.write("blob", new byte[100]);
        box.write("notes.txt", "-----BEGIN OPENSSH PRIVATE KEY-----\nfern\n");
        box.configure("limits.max_file_size = '1KiB'");
        Tools.run(
                        "sh",
                        "-c",
                        "cd \"$0\" && mkfifo pipe && ln -s a.md link.md && echo fern >\"$(printf 'bad\\377')\"",
                        box.kb)
                .exits(0);
        assertThat(box.index().rows("skipped", "path", "reason"))
                .containsExactly(
                        "bad\\xFF invalid_name",
                        "blob binary",
                        "large.txt too_large",
                        "link.md symlink",
                        "notes.txt secret",
                        "pipe special_file");
        assertThat(indexed()).containsExactly("a.md");
        Tools.run("sh", "-c", "rm \"$0\"/bad*", box.kb).exits(0);
    }

    @Test
    void hiddenFilesDependenciesAndSecretsStayOutAndExplainSaysWhy() throws IOException {
        plant(
                "a.md",
                ".hidden/a.md",
                "node_modules/x/a.md",
                "prod.env",
                "id_rsa",
                "drafts/a.md",
                "vault/old/a.md",
                "vault/b.md");
        box.write(".coppiceignore", "# none\ndrafts/\n");
        box.write("vault/.obsidian/app.json", "{\"userIgnoreFilters\": [\"old/\"]}");
        assertThat(indexed()).containsExactly("a.md", "vault/b.md");
        assertThat(box.json("explain", "drafts/a.md").json())
                .containsEntry("rule", "drafts/")
                .containsEntry("source", box.kb + "/.coppiceignore, line 2");
        assertThat(box.json("explain", "id_rsa").text("source")).contains("scan.secrets");
        assertThat(box.json("explain", "a.md").text("state")).isEqualTo("indexed");
        box.configure("[scan]\nhidden = true\ninclude = ['**/a.md']");
        assertThat(indexed()).containsExactly(".hidden/a.md", "a.md");
    }

    @Test
    void ignoreFilesAsEditorsSaveThemAndOnlyGitsAreObeyed() throws IOException {
        plant("scratch.md", "out/a.md", "keep.md", "addons/ours/a.md", "addons/theirs/a.md", "cache/keep.md");
        assertThat(indexed()).hasSize(6);
        box.write(".gitignore", "\uFEFFscratch.md\r\nout/ \r\naddons/*\n!addons/ours\ncache/\n!cache/keep.md\n");
        box.write(".prettierignore", "*\n");
        assertThat(indexed()).containsExactly("addons/ours/a.md", "keep.md");
    }

    @Test
    void rulesThatLeaveNothingAreNamed() throws IOException {
        assertThat(box.index().text("warnings")).isEqualTo("[]");
        plant("a.md", "src/b.md");
        box.write(".gitignore", "*.o\n/*\n!/debian/\n");
        assertThat(box.index().text("warnings")).contains("`/*`", ".gitignore, line 2", "scan.gitignore = false");
        plant("debian/c.md");
        assertThat(box.index().text("warnings")).isEqualTo("[]");
    }

    @Test
    void aRepositorysRulesAboveTheKbCountUnlessTheyWouldIgnoreIt() throws IOException {
        box = new Sandbox(box.root, "r/.notes/docs");
        Files.createDirectories(box.root.resolve("r/.git"));
        Sandbox.create(box.root.resolve("r/.gitignore"), "/.notes/docs/gen/\n/tmp/\n");
        plant("gen/a.md", "tmp/a.md", "b.md");
        assertThat(indexed()).containsExactly("b.md", "tmp/a.md");
        Sandbox.create(box.root.resolve("r/.gitignore"), "docs/\n");
        assertThat(indexed()).hasSize(3);
    }

    @Test
    void followedLinksStayInsideTheirRootsAndLoopsEnd() throws IOException {
        plant("d/a.md");
        Files.createSymbolicLink(box.kb.resolve("d/loop"), box.kb);
        Files.createSymbolicLink(box.kb.resolve("in.md"), Path.of("d/a.md"));
        Files.createSymbolicLink(box.kb.resolve("out.md"), Sandbox.create(box.root.resolve("private/a.md"), "fern"));
        Files.createSymbolicLink(
                box.kb.resolve("shared"),
                Sandbox.create(box.root.resolve("shared/a.md"), "fern").getParent());
        box.configure("[scan]\nfollow_symlinks = true\nlink_roots = ['" + box.root + "/shared']");
        assertThat(indexed()).containsExactly("d/a.md", "in.md", "shared/a.md");
    }

    @ParameterizedTest
    @ValueSource(strings = {"d", "d/a.md"})
    void aLinkThatIsSwappedInAfterTheScanIsNotFollowed(String swapped) throws IOException {
        plant("d/a.md");
        Found.Wanted file = (Found.Wanted) new KbWalk(box.settings(), Narrowing.NONE, _ -> {})
                .judge("d/a.md")
                .orElseThrow();
        Sandbox.create(box.root.resolve("d/a.md"), "mine");
        SafeFiles.deleteTree(box.kb.resolve(swapped));
        Files.createSymbolicLink(box.kb.resolve(swapped), box.root.resolve(swapped));
        assertThatThrownBy(() -> KbFiles.read(file, 100)).hasMessageContaining("replaced");
    }

    @Test
    void theIndexIsNeverIndexedAndNeverPutInTheKbByChoice() throws IOException {
        plant("a.md");
        box.json("index", "--index-dir", box.kb.resolve("i")).fails(4, "index_dir_inside_kb");
        box.variables.put("HOME", box.kb.toString());
        box.configure("scan.hidden = true");
        box.index();
        assertThat(box.index().json())
                .containsEntry("added", 0)
                .containsEntry("unchanged", 2)
                .containsEntry("skipped", List.of());
    }

    @Test
    void randomRulesIgnoreWhatGitIgnores() throws IOException {
        List<String> names = List.of("a", "ab", "b.md", "c d", "é");
        List<String> pieces = List.of(
                "a",
                "b",
                "ab",
                ".md",
                "c\\ d",
                "é",
                "*",
                "*",
                "?",
                "/",
                "/",
                "**/",
                "/**",
                "[a-b]",
                "[!a]",
                "[[:alpha:]]",
                " ");
        Random random = new Random(5);
        List<String> directories = new ArrayList<>();
        for (int tree = 0; tree < 150; tree++) {
            for (String directory : List.of("/", "/xa/", "/a/", "/a/ab/")) {
                directories.add(tree + directory);
                StringBuilder rules = new StringBuilder();
                for (int rule = random.nextInt(4); rule > 0; rule--) {
                    rules.append(random.nextInt(3) == 0 ? "!" : "")
                            .append(random.ints(1 + random.nextInt(3), 0, pieces.size())
                                    .mapToObj(pieces::get)
                                    .collect(Collectors.joining()))
                            .append('\n');
                }
                // Some versions of git take the stars of a**/b to span directories, against git's own manual.
                box.write(tree + directory + ".gitignore", rules.toString().replaceAll("([^/*!\n])\\*{2,}/", "$1*/"));
            }
        }
        Set<String> files = new TreeSet<>();
        for (String directory : directories)
            names.stream()
                    .map(directory::concat)
                    .filter(path -> !Files.exists(box.kb.resolve(path)))
                    .forEach(files::add);
        plant(files.toArray(new String[0]));
        box.workingDirectory = box.kb;
        Tools.run(box.program("git", "init", "-q")).exits(0);
        Path list = Sandbox.create(box.root.resolve("list"), String.join("\0", files));
        List<String> ignored = List.of(
                Tools.run(box.program("git", "check-ignore", "-z", "--stdin").redirectInput(list.toFile()))
                        .exits(0)
                        .out()
                        .split("\0", 0));
        assertThat(ignored.size()).isBetween(files.size() / 10, files.size() * 9 / 10);
        ignored.forEach(files::remove);
        box.index();
        assertThat(box.json("grep", "fern", "--limit", 0).rows("matches", "path"))
                .containsExactlyInAnyOrderElementsOf(files);
    }
}
