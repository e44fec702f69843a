package dev.coppice.extract.ocr;

import static java.util.Objects.requireNonNull;

import dev.coppice.document.Document;
import dev.coppice.document.Section;
import dev.coppice.extract.Failures;
import dev.coppice.extract.Sections;
import dev.coppice.extract.Source;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** The text in a picture. One that has none, or that the JDK cannot decode, is still found by its name. */
public final class PictureReader {
    /** A smaller picture is an icon. */
    private static final int LEAST_PIXELS = 64 * 64;

    private PictureReader() {}

    public static Document read(Source source) throws Exception {
        Sections sections = source.newSections();
        try (ImageInputStream in = ImageIO.createImageInputStream(source.file().toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) throw Failures.mislabelled("a picture");
            ImageReader reader = readers.next();
            reader.setInput(in);
            // A fax has pages; an animation's frames are not pages.
            int pages =
                    reader.getFormatName().toLowerCase(Locale.ROOT).startsWith("tif") ? reader.getNumImages(true) : 1;
            try (Recognizer recognizer = new Recognizer(requireNonNull(source.ocr()), source)) {
                for (int page = 1; page <= pages; page++) {
                    int index = page - 1;
                    if ((long) reader.getWidth(index) * reader.getHeight(index) < LEAST_PIXELS) continue;
                    if (pages > 1) sections.add(Section.at(page, "page " + page));
                    sections.add(Section.plain(recognizer.page(page, () -> inGrey(reader, index))));
                }
            } finally {
                reader.dispose();
            }
        }
        return sections.document();
    }

    private static BufferedImage inGrey(ImageReader reader, int index) throws IOException {
        int step = (int)
                Math.ceil(Math.sqrt((double) reader.getWidth(index) * reader.getHeight(index) / Recognizer.MAX_PIXELS));
        ImageReadParam sampling = reader.getDefaultReadParam();
        sampling.setSourceSubsampling(step, step, 0, 0);
        BufferedImage picture = reader.read(index, sampling);
        BufferedImage grey = new BufferedImage(picture.getWidth(), picture.getHeight(), BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D canvas = grey.createGraphics();
        canvas.drawImage(picture, 0, 0, Color.WHITE, null);
        canvas.dispose();
        return grey;
    }
}
