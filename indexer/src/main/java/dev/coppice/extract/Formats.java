package dev.coppice.extract;

import dev.coppice.extract.markdown.MarkdownReader;
import dev.coppice.extract.markup.HtmlReader;
import dev.coppice.extract.markup.NotebookReader;
import dev.coppice.extract.markup.OutlineReaders;
import dev.coppice.extract.markup.TableReader;
import dev.coppice.extract.office.OfficeReader;
import dev.coppice.extract.pdf.PdfReader;
import java.util.List;

/** Every format that needs no grammar and no plugin. A reader's classes are loaded only when its lambda runs. */
public final class Formats {
    private static final long KIB = 1 << 10;
    private static final long MIB = 1 << 20;

    public static final Format TEXT = Format.plain("text", "txt text log");

    public static final List<Format> ALL = List.of(
            TEXT,
            Format.plain("json", "json jsonl"),
            Format.plain("yaml", "yaml yml"),
            Format.plain("toml", "toml"),
            Format.plain("xml", "xml"),
            Format.plain("css", "css scss"),
            Format.plain("sql", "sql"),
            Format.plain("ini", "ini cfg"),
            Format.plain("perl", "pl pm"),
            Format.plain("make", "mk mak /makefile /gnumakefile /kbuild"),
            Format.plain("cmake", "cmake /cmakelists.txt"),
            Format.plain("tex", "tex"),
            Format.plain("dockerfile", "/dockerfile"),
            Format.text("markdown", 1, "md markdown mdx mdown mkd qmd rmd", source -> MarkdownReader.read(source))
                    .limited(128 * KIB, 8 * MIB),
            Format.text("rst", 1, "rst rest", source -> OutlineReaders.restructuredText(source.text()))
                    .limited(MIB, 8 * MIB),
            Format.text("asciidoc", 1, "adoc asciidoc", source -> OutlineReaders.asciiDoc(source.text()))
                    .limited(MIB, 8 * MIB),
            Format.text("org", 1, "org", source -> OutlineReaders.org(source.text()))
                    .limited(MIB, 8 * MIB),
            Format.text("html", 1, "html htm xhtml", source -> HtmlReader.read(source.text()))
                    .limited(32 * KIB, 24 * MIB),
            Format.text("notebook", 1, "ipynb", source -> NotebookReader.read(source.text()))
                    .limited(128 * KIB, 100 * MIB),
            Format.text("csv", 1, "csv tsv", source -> TableReader.read(source.text())),
            Format.of(Format.Kind.BINARY, "pdf", 1, "pdf", source -> PdfReader.read(source)),
            Format.of(Format.Kind.BINARY, "docx", 1, "docx docm dotx", source -> OfficeReader.read(source)),
            Format.of(Format.Kind.BINARY, "xlsx", 1, "xlsx xlsm xltx", source -> OfficeReader.read(source)),
            Format.of(Format.Kind.BINARY, "pptx", 1, "pptx pptm ppsx", source -> OfficeReader.read(source)));

    /** What {@code parsers.enabled} may name. */
    public static final List<String> IDS =
            ALL.stream().map(Format::id).distinct().toList();

    private Formats() {}

    public static Format named(String language) {
        return ALL.stream()
                .filter(format -> format.language().equals(language))
                .findFirst()
                .orElseThrow();
    }
}
