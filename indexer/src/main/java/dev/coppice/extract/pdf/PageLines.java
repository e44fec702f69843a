package dev.coppice.extract.pdf;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.jspecify.annotations.Nullable;

/** Has PDFBox find each page's lines, in the order in which they are drawn, at whatever angle. */
final class PageLines extends PDFTextStripper {
    /** A gap of so many times the font's size parts two pieces of a line. */
    private static final float WIDE_GAP = 1.0f;

    /**
     * One page.
     *
     * @param isScan it shows a picture, or letters that the file does not name, and has no text
     * @param failure why some of it could not be read
     */
    record Page(
            int number,
            PDPage page,
            List<Line> lines,
            boolean isScan,
            @Nullable Exception failure) {}

    interface Visitor {
        void visit(Page page) throws IOException;
    }

    private final Visitor visitor;
    private final List<Line> lines = new ArrayList<>();
    private final List<Line.Piece> pieces = new ArrayList<>();
    private final StringBuilder piece = new StringBuilder();
    private float left;
    private float right;
    private float y;
    private float fontSize;
    private int unnamedGlyphs;
    private boolean hasPicture;

    private PageLines(Visitor visitor) {
        this.visitor = visitor;
    }

    static void read(PDDocument pdf, Visitor visitor) throws IOException {
        for (PDPage page : pdf.getPages()) {
            // PDFBox would pass over such a page, and its form with it.
            if (!page.hasContents()) page.setContents(new PDStream(pdf));
        }
        new PageLines(visitor).writeText(pdf, Writer.nullWriter());
    }

    @Override
    public void processPage(PDPage page) throws IOException {
        int rotation = page.getRotation();
        Exception failure = null;
        lines.clear();
        unnamedGlyphs = 0;
        hasPicture = false;
        try {
            page.setRotation(0);
            super.processPage(page);
        } catch (IOException | RuntimeException e) {
            failure = e;
        }
        page.setRotation(rotation);
        writeLineSeparator();
        int letters = lines.stream().mapToInt(line -> line.text().length()).sum();
        visitor.visit(new Page(
                getCurrentPageNo(),
                page,
                List.copyOf(lines),
                (hasPicture && letters == 0) || unnamedGlyphs > letters,
                failure));
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        hasPicture |= operator.getName().equals("BI")
                || (operator.getName().equals("Do")
                        && !operands.isEmpty()
                        && operands.getFirst() instanceof COSName name
                        && getResources().isImageXObject(name));
        super.processOperator(operator, operands);
    }

    /** Turns each glyph upright, so that text at any angle falls into lines as level text does. */
    @Override
    protected void showGlyph(Matrix placement, PDFont font, int code, Vector displacement) throws IOException {
        if (font instanceof PDType0Font && font.toUnicode(code) == null) unnamedGlyphs++;
        double degrees = Math.rint(Math.toDegrees(Math.atan2(placement.getShearY(), placement.getScaleX())));
        if (degrees == 0) {
            super.showGlyph(placement, font, code, displacement);
            return;
        }
        Matrix upright = Matrix.getRotateInstance(-Math.toRadians(degrees), 0, 0);
        Matrix before = getGraphicsState().getCurrentTransformationMatrix();
        getGraphicsState().setCurrentTransformationMatrix(before.multiply(upright));
        try {
            super.showGlyph(placement.multiply(upright), font, code, displacement);
        } finally {
            getGraphicsState().setCurrentTransformationMatrix(before);
        }
    }

    @Override
    protected void writePage() throws IOException {
        for (PDAnnotation annotation : getCurrentPage().getAnnotations()) {
            if (Annotations.isOnlyDrawn(annotation)) showAnnotation(annotation);
        }
        super.writePage();
    }

    @Override
    protected void writeString(String text, List<TextPosition> glyphs) {
        if (glyphs.isEmpty()) return;
        float start = glyphs.getFirst().getXDirAdj();
        float size = Math.max(glyphs.getFirst().getYScale(), glyphs.getFirst().getHeightDir());
        if (start - right > WIDE_GAP * size) endPiece();
        if (piece.isEmpty()) left = start;
        if (piece.isEmpty() && pieces.isEmpty()) {
            y = glyphs.getFirst().getYDirAdj();
            fontSize = size;
        }
        // A glyph that stands for several words has them in reading order, which PDFBox would turn round.
        boolean isSpelledOut =
                glyphs.stream().anyMatch(glyph -> glyph.getUnicode().strip().contains(" "));
        piece.append(
                (isSpelledOut ? glyphs.stream().map(TextPosition::getUnicode).collect(Collectors.joining()) : text)
                        .replace("\0", ""));
        right = glyphs.getLast().getXDirAdj() + glyphs.getLast().getWidthDirAdj();
    }

    @Override
    protected void writeWordSeparator() {
        if (!piece.isEmpty() && piece.charAt(piece.length() - 1) != ' ') piece.append(' ');
    }

    private void endPiece() {
        String text = piece.toString().strip();
        if (!text.isEmpty()) pieces.add(new Line.Piece(text, left, right));
        piece.setLength(0);
    }

    @Override
    protected void writeLineSeparator() {
        endPiece();
        if (!pieces.isEmpty()) lines.add(new Line(List.copyOf(pieces), y, fontSize));
        pieces.clear();
    }

    @Override
    protected void endArticle() {
        writeLineSeparator();
    }
}
