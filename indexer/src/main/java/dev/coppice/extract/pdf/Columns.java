package dev.coppice.extract.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts columns of prose that were drawn row by row into their order of reading. A table stays in rows. */
final class Columns {
    private static final int LEAST_LINES = 3;
    private static final int LEAST_MEAN_WORDS = 3;

    private Columns() {}

    static List<Line> inReadingOrder(List<Line> lines) {
        List<Line> ordered = new ArrayList<>();
        for (int start = 0, end; start < lines.size(); start = end) {
            end = start + 1;
            List<Line> block = List.of(lines.get(start));
            List<Line.Piece> pieces = lines.get(start).pieces();
            for (int i = 1; i < Math.min(pieces.size(), 4) && block.size() == 1; i++) {
                // A first line may be indented, so the gutter lies a little before its piece.
                float gutter = pieces.get(i).left()
                        - Math.min(
                                3 * lines.get(start).fontSize(),
                                (pieces.get(i).left() - pieces.get(i - 1).right()) / 2);
                List<Line> rows = lines.subList(start, endOfBlock(lines, start, gutter));
                List<Line> left = side(rows, gutter, true);
                List<Line> right = side(rows, gutter, false);
                if (!isProse(left) || !isProse(right)) continue;
                block = Stream.concat(left.stream(), inReadingOrder(right).stream())
                        .toList();
                end = start + rows.size();
            }
            ordered.addAll(block);
        }
        return ordered;
    }

    private static int endOfBlock(List<Line> lines, int start, float gutter) {
        int end = start + 1;
        while (end < lines.size()
                && !lines.get(end).crosses(gutter)
                && lines.get(end).y() >= lines.get(end - 1).y() - lines.get(end).fontSize()) end++;
        return end;
    }

    private static List<Line> side(List<Line> rows, float gutter, boolean isLeft) {
        return rows.stream()
                .map(row -> row.side(gutter, isLeft))
                .filter(line -> !line.pieces().isEmpty())
                .toList();
    }

    /** Lines of several words, of which many go on from the line above. */
    private static boolean isProse(List<Line> lines) {
        int words = 0;
        int continuing = 0;
        for (Line line : lines) {
            String text = line.pieces().getFirst().text();
            words += text.split(" ", -1).length;
            if (!text.isEmpty() && Character.isLetter(text.charAt(0)) && !Character.isUpperCase(text.charAt(0)))
                continuing++;
        }
        return lines.size() >= LEAST_LINES
                && words >= LEAST_MEAN_WORDS * lines.size()
                && continuing * 5 >= lines.size() * 2;
    }
}
