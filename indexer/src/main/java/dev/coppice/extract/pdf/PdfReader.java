package dev.coppice.extract.pdf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import dev.coppice.document.Section;
import dev.coppice.extract.SectionSink;
import dev.coppice.extract.Source;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineNode;
import org.apache.pdfbox.text.PDFTextStripper;
import org.jspecify.annotations.Nullable;

/** A PDF's text page by page, under the headings of its bookmarks. */
public final class PdfReader extends PDFTextStripper {
    private static final int MAX_BOOKMARKS = 5000;
    private static final Pattern HYPHENATED = Pattern.compile("(?<=\\p{Ll})[-\u00ad]\n(\\p{Ll}\\S*+) ?");

    private final SectionSink sections;
    private final StringWriter page = new StringWriter();
    private final Map<Integer, List<Section>> bookmarks = new HashMap<>();
    private int bookmarksSeen;
    private boolean hasText;

    private PdfReader(SectionSink sections) {
        this.sections = sections;
        setLineSeparator("\n");
    }

    public static Document read(Source source) throws Exception {
        return SectionSink.collect(source, PdfReader::read);
    }

    private static void read(byte[] bytes, SectionSink sections) throws ExtractionException {
        if (!new String(bytes, 0, Math.min(bytes.length, 1024), ISO_8859_1).contains("%PDF-")) {
            throw new ExtractionException(Reason.MISLABELLED, "it is named as a PDF, but is not one");
        }
        int tail = Math.min(bytes.length, 2048);
        boolean complete = new String(bytes, bytes.length - tail, tail, ISO_8859_1).contains("%%EOF");
        PdfReader reader = new PdfReader(sections);
        try (PDDocument pdf = Loader.loadPDF(bytes)) {
            reader.readBookmarks(pdf, pdf.getDocumentCatalog().getDocumentOutline(), 1);
            reader.writeText(pdf, reader.page);
        } catch (InvalidPasswordException e) {
            throw new ExtractionException(Reason.ENCRYPTED, "it needs a password to open");
        } catch (IOException | RuntimeException e) {
            if (complete)
                throw new ExtractionException(Reason.MALFORMED, "it is not a readable PDF: " + e.getMessage());
        }
        if (!complete) throw new ExtractionException(Reason.TRUNCATED, "its end is missing; get a complete copy");
        if (!reader.hasText)
            throw new ExtractionException(Reason.NO_TEXT, "it has no text layer, as with a scan; run OCR on it");
    }

    private void readBookmarks(PDDocument pdf, @Nullable PDOutlineNode parent, int level) {
        if (parent == null || level > 6) return;
        for (PDOutlineItem item = parent.getFirstChild();
                item != null && bookmarksSeen++ < MAX_BOOKMARKS;
                item = item.getNextSibling()) {
            try {
                PDPage target = item.findDestinationPage(pdf);
                if (target != null && item.getTitle() != null) {
                    bookmarks
                            .computeIfAbsent(pdf.getPages().indexOf(target) + 1, _ -> new ArrayList<>())
                            .add(new Section(item.getTitle(), level, null, null, ""));
                }
            } catch (IOException | RuntimeException e) {
                continue; // a broken bookmark costs a heading, and no text
            }
            readBookmarks(pdf, item, level + 1);
        }
    }

    @Override
    protected void endPage(PDPage finished) throws IOException {
        // A word that was hyphenated at a line's end is joined on that line.
        String text = HYPHENATED.matcher(page.toString()).replaceAll("$1\n");
        page.getBuffer().setLength(0);
        hasText |= !text.isBlank();
        sections.add(Section.at(getCurrentPageNo(), "page " + getCurrentPageNo()));
        for (Section bookmark : bookmarks.getOrDefault(getCurrentPageNo(), List.of())) sections.add(bookmark);
        sections.add(Section.plain(text));
    }
}
