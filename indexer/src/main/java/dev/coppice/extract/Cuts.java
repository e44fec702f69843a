package dev.coppice.extract;

import dev.coppice.document.Document;
import dev.coppice.document.Text;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses where a document's chunks end. The ends rise strictly, and the last is the end of the text. */
final class Cuts {
    /** Small neighbours are packed up to this size. */
    private static final int TARGET = 1500;

    /** A definition or section up to this size stays whole. */
    private static final int MAX = 3000;

    private static final int MAX_UNBROKEN = 64 << 10;

    private final Text text;
    private final byte[] bytes;
    private final List<Document.Span> unbroken;
    private final IntStream.Builder ends = IntStream.builder();
    private int nextUnbroken;
    private int chunkStart;
    private int chunkEnd;

    private Cuts(Document document) {
        text = document.text();
        bytes = text.bytes();
        unbroken = document.unbroken();
    }

    static int[] of(Document document, List<RegionTree> roots) {
        Cuts cuts = new Cuts(document);
        int length = document.text().length();
        boolean isProse = !document.code().embedded().isEmpty()
                || roots.isEmpty()
                || roots.getFirst().region.isHeading();
        if (isProse) {
            IntStream starts = IntStream.concat(
                    document.regions().stream()
                            .filter(Document.Region::isHeading)
                            .mapToInt(Document.Region::start),
                    document.places().stream().mapToInt(Document.Place::start));
            int body = document.text().afterFrontMatter();
            for (int start :
                    starts.filter(start -> start > body || body == 0).sorted().toArray()) {
                cuts.lines(start);
                cuts.close();
            }
        } else {
            cuts.definitions(roots, length);
        }
        cuts.lines(length);
        cuts.close();
        // An empty file gets one empty chunk, so that its name can be found.
        return length == 0 ? new int[1] : cuts.ends.build().toArray();
    }

    private void definitions(List<RegionTree> siblings, int limit) {
        for (RegionTree definition : siblings) {
            int end = Math.min(definition.end, limit);
            if (end <= chunkEnd) continue;
            lines(definition.start);
            if (end - chunkEnd <= MAX) {
                pack(end);
                continue;
            }
            close();
            definitions(definition.children, end);
            lines(end);
            close();
        }
    }

    /** Takes in the text up to {@code end}, cut at paragraphs if it is too long for one chunk. */
    private void lines(int end) {
        while (end - chunkEnd > MAX) {
            pack(Math.min(end, outsideUnbroken(breakPoint(chunkEnd))));
            close();
        }
        pack(end);
    }

    private void pack(int end) {
        if (end <= chunkEnd) return;
        // A closing brace or a blank line stays with what it closes.
        boolean scrap = end - chunkEnd < 16 && end - chunkStart < MAX * 2;
        if (end - chunkStart > TARGET && !scrap && !text.isBlank(chunkStart, chunkEnd)) close();
        chunkEnd = end;
    }

    private void close() {
        if (chunkEnd > chunkStart) ends.add(chunkEnd);
        chunkStart = chunkEnd;
    }

    private int outsideUnbroken(int cut) {
        while (nextUnbroken < unbroken.size() && unbroken.get(nextUnbroken).end() <= cut) nextUnbroken++;
        if (nextUnbroken == unbroken.size()) return cut;
        Document.Span span = unbroken.get(nextUnbroken);
        if (span.start() >= cut || span.end() - span.start() > MAX_UNBROKEN) return cut;
        return span.start() - chunkEnd > TARGET / 2 ? span.start() : span.end();
    }

    /** The best place near the target size: after a paragraph, a line, a space, a punctuation mark, or any character. */
    private int breakPoint(int start) {
        int best = start + TARGET;
        int bestQuality = -1;
        for (int distance = 0; distance < TARGET / 2; distance++) {
            for (int at = start + TARGET - distance, side = 0; side < 2; side++, at += 2 * distance) {
                int quality = quality(at);
                if (quality == 6) return at;
                if (quality > bestQuality) {
                    best = at;
                    bestQuality = quality;
                }
            }
        }
        // A line that would fit in a chunk is worth finishing.
        int lineEnd = bestQuality < 5 ? text.nextLine(start + TARGET, start + MAX) : best;
        return bytes[lineEnd - 1] == '\n' ? lineEnd : best;
    }

    private int quality(int at) {
        int before = bytes[at - 1];
        if (before == '\n') return bytes[at - 2] == '\n' && bytes[at] != '\n' ? 6 : 5;
        if (before == ' ' || before == '\t') return 4;
        if ((bytes[at] & 0xc0) == 0x80) return -1;
        if (before >= 0) return before == '_' || Character.isLetterOrDigit(before) ? 0 : 3;
        boolean ideographicStop = bytes[at - 3] == (byte) 0xe3 && bytes[at - 2] == (byte) 0x80;
        return ideographicStop ? 3 : 1;
    }
}
