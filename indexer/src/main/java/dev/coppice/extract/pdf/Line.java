package dev.coppice.extract.pdf;

import java.util.List;
import java.util.stream.Collectors;

/** A line of a page, in the pieces that wide gaps part. Distances are in points, from the top left. */
record Line(List<Piece> pieces, float y, float fontSize) {
    record Piece(String text, float left, float right) {}

    String text() {
        return pieces.stream().map(Piece::text).collect(Collectors.joining(" "));
    }

    /** The pieces on one side of a gutter. */
    Line side(float gutter, boolean isLeft) {
        return new Line(
                pieces.stream().filter(piece -> piece.left < gutter == isLeft).toList(), y, fontSize);
    }

    boolean crosses(float gutter) {
        return pieces.stream().anyMatch(piece -> piece.left < gutter && piece.right > gutter);
    }
}
