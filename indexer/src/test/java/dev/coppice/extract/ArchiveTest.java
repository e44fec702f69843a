package dev.coppice.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.Fixtures;
import dev.coppice.cli.Outcome;
import dev.coppice.cli.Sandbox;
import dev.coppice.cli.SandboxTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;

class ArchiveTest extends SandboxTest {
    private static final String CODE = "class Saw {\n  void sharpen() {}\n}\n";

    private static byte[] compressed(String kind, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(kind, bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(Map<String, String> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes)) {
            for (var file : new TreeMap<>(files).entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(file.getValue().length());
                out.putArchiveEntry(entry);
                out.write(file.getValue().getBytes(ISO_8859_1));
                out.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void aMemberIsReadAsThatFileWouldBeOnDisk() throws IOException {
        byte[] tar = tar(Map.of("src/Saw.java", CODE));
        box.write("a.tar", tar);
        box.write("a.tgz", compressed("gz", tar));
        box.write("a.tar.xz", compressed("xz", tar));
        box.write("Saw.java.bz2", compressed("bzip2", CODE.getBytes(UTF_8)));
        box.write("a.zip", Fixtures.zip(Map.of("in.zip", Fixtures.entry(Fixtures.zip(Map.of("src/Saw.java", CODE))))));
        try (SevenZOutputFile out = new SevenZOutputFile(box.kb.resolve("a.7z").toFile())) {
            SevenZArchiveEntry entry = new SevenZArchiveEntry();
            entry.setName("src/Saw.java");
            out.putArchiveEntry(entry);
            out.write(CODE.getBytes(UTF_8));
            out.closeArchiveEntry();
        }
        assertThat(box.index("--strict").at("added")).isEqualTo(6);
        for (String path : List.of(
                "a.tar!/src/Saw.java",
                "a.tgz!/src/Saw.java",
                "a.tar.xz!/src/Saw.java",
                "Saw.java.bz2",
                "a.zip!/in.zip!/src/Saw.java",
                "a.7z!/src/Saw.java"))
            assertThat(box.outline(path)).as(path).containsExactly("class Saw 1 3", "method sharpen 2 2");
        assertThat(box.search("sharpen path:a.zip").rows("hits", "path", "member", "language"))
                .containsExactly("a.zip in.zip!/src/Saw.java java");
        assertThat(box.json("grep", "sharpen").rows("matches", "line"))
                .hasSize(6)
                .containsOnly("2");
        assertThat(box.index().at("unchanged")).isEqualTo(6);
    }

    @Test
    void aBadMemberIsNamedAndCostsOnlyItself() throws IOException {
        box.write(
                "a.zip",
                Fixtures.zip(Map.of(
                        "../../escape.md",
                        "sound",
                        "cut.pdf",
                        "%PDF-1.4",
                        "id_rsa",
                        "hidden",
                        "key.txt",
                        "-----BEGIN PRIVATE KEY-----\nhidden",
                        "logo.png",
                        "x",
                        "z.md",
                        "sound")));
        byte[] tar = tar(Map.of("a.md", "sound", "b.md", "x".repeat(9000)));
        box.write("cut.tar", Arrays.copyOf(tar, 3000));
        box.write("cut.md.gz", Arrays.copyOf(compressed("gz", tar), 30));
        box.write("fake.zip", "text");
        Outcome run = box.index();
        assertThat(run.rows("skipped", "path", "member", "reason"))
                .containsExactlyInAnyOrder(
                        "a.zip cut.pdf truncated",
                        "a.zip key.txt secret",
                        "cut.tar b.md truncated",
                        "cut.md.gz null truncated",
                        "fake.zip null mislabelled");
        assertThat(box.search("sound").rows("hits", "member"))
                .containsExactlyInAnyOrder("../../escape.md", "z.md", "a.md");
        assertThat(box.found("hidden")).isEmpty();
        assertThat(Sandbox.snapshot(box.root).keySet()).noneMatch(path -> path.endsWith("escape.md"));
    }

    @Test
    void depthAndExpansionAreLimited() throws IOException {
        byte[] nested = Fixtures.zip(Map.of("a.md", "deepest"));
        for (int depth = 0; depth < 4; depth++)
            nested = Fixtures.zip(Map.of("n.zip", Fixtures.entry(nested), "a.md", "level" + depth));
        box.write("deep.zip", nested);
        box.write("big.txt.gz", compressed("gz", new byte[3 << 20]));
        box.write("big.zip", Fixtures.zip(Map.of("big.txt", "x".repeat(3 << 20), "small.txt", "level9")));
        box.configure("limits.max_file_size = '1MiB'");
        assertThat(box.index().rows("skipped", "path", "member", "reason"))
                .containsExactlyInAnyOrder(
                        "deep.zip n.zip!/n.zip!/n.zip!/n.zip expands_too_far",
                        "big.txt.gz null too_large",
                        "big.zip big.txt too_large");
        assertThat(box.found("level")).hasSize(2);
        assertThat(box.found("deepest")).isEmpty();
    }
}
