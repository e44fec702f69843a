package dev.coppice.extract.pdf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionGoTo;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.destination.PDDestination;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.destination.PDNamedDestination;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.destination.PDPageFitWidthDestination;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.destination.PDPageXYZDestination;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineNode;
import org.jspecify.annotations.Nullable;

/** A PDF's outline, and the line at which each of its entries stands. */
final class Bookmarks {
    private static final int MAX_BOOKMARKS = 20_000;
    private static final int MAX_LEVEL = 6;

    /** {@code top} counts from the top of the page, and {@code left} is negative where it is not given. */
    record Bookmark(String title, int level, float top, float left) {}

    private final PDDocument pdf;
    private final IdentityHashMap<COSDictionary, List<Bookmark>> byPage = new IdentityHashMap<>();
    private int seen;

    Bookmarks(PDDocument pdf) {
        this.pdf = pdf;
        read(pdf.getDocumentCatalog().getDocumentOutline(), 1);
    }

    private void read(@Nullable PDOutlineNode parent, int level) {
        if (parent == null || level > MAX_LEVEL) return;
        for (PDOutlineItem item = parent.getFirstChild();
                item != null && seen++ < MAX_BOOKMARKS;
                item = item.getNextSibling()) {
            try {
                add(item, level);
            } catch (IOException | RuntimeException e) {
                // A broken bookmark costs a heading, and no text.
            }
            read(item, level + 1);
        }
    }

    private void add(PDOutlineItem item, int level) throws IOException {
        PDPage page = item.findDestinationPage(pdf);
        if (page == null || item.getTitle() == null) return;
        PDDestination target =
                item.getAction() instanceof PDActionGoTo jump ? jump.getDestination() : item.getDestination();
        if (target instanceof PDNamedDestination named)
            target = pdf.getDocumentCatalog().findNamedDestinationPage(named);
        int top = target instanceof PDPageXYZDestination point
                ? point.getTop()
                : target instanceof PDPageFitWidthDestination row ? row.getTop() : -1;
        byPage.computeIfAbsent(page.getCOSObject(), _ -> new ArrayList<>())
                .add(new Bookmark(
                        item.getTitle(),
                        level,
                        top <= 0 ? 0 : page.getCropBox().getUpperRightY() - top,
                        target instanceof PDPageXYZDestination point ? point.getLeft() : -1));
    }

    /** The page's bookmarks by the line that each comes before. */
    SortedMap<Integer, List<Bookmark>> byLine(PDPage page, List<Line> lines) {
        SortedMap<Integer, List<Bookmark>> byLine = new TreeMap<>();
        List<Bookmark> own = byPage.getOrDefault(page.getCOSObject(), List.of());
        List<String> letters = own.isEmpty()
                ? List.of()
                : lines.stream().map(line -> letters(line.text())).toList();
        int previous = 0;
        for (Bookmark bookmark : own) {
            previous = lineOf(bookmark, lines, letters, previous);
            byLine.computeIfAbsent(previous, _ -> new ArrayList<>()).add(bookmark);
        }
        return byLine;
    }

    /** The line that reads as its title, or else the first below the point that it leads to. */
    private static int lineOf(Bookmark bookmark, List<Line> lines, List<String> letters, int from) {
        String title = letters(bookmark.title);
        int below = lines.size();
        for (int i = from; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (line.y() + line.fontSize() / 2 < bookmark.top) continue;
            if (!title.isEmpty() && letters.get(i).equals(title)) return i;
            if (below == lines.size() && line.pieces().getLast().right() >= bookmark.left) below = i;
        }
        return below;
    }

    private static String letters(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("\\P{L}+", "");
    }
}
