package dev.coppice.extract.office;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.config.Units;
import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import dev.coppice.document.Section;
import dev.coppice.extract.SectionSink;
import dev.coppice.extract.Source;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.xml.sax.SAXException;

/** Opens an Office file, and reads it as what it is rather than as what it is named. */
public final class OfficeReader {
    private static final long MAX_EXPANDED_XML = 1L << 30;

    private OfficeReader() {}

    public static Document read(Source source) throws Exception {
        return SectionSink.collect(source, OfficeReader::read);
    }

    private static void read(byte[] bytes, SectionSink sections) throws ExtractionException {
        try (ZipFile zip = unzip(bytes)) {
            if (zip.getEntry("[Content_Types].xml") == null) throw mislabelled();
            long expanded = Collections.list(zip.getEntries()).stream()
                    .filter(entry -> !entry.getName().contains("/media/"))
                    .mapToLong(ZipArchiveEntry::getSize)
                    .sum();
            if (expanded > MAX_EXPANDED_XML || expanded < 0) {
                throw new ExtractionException(
                        Reason.EXPANDS_TOO_FAR, "it expands to more than " + Units.formatSize(MAX_EXPANDED_XML));
            }
            OPCPackage opened = OPCPackage.open(new ZipFileZipEntrySource(zip));
            PackagePart main = Parts.main(opened).orElseThrow(OfficeReader::mislabelled);
            String name = main.getPartName().getName();
            if (name.startsWith("/xl/")) WorkbookReader.read(opened, sections);
            else if (name.startsWith("/ppt/")) readSlides(main, sections);
            else readWord(main, sections);
        } catch (IOException | OpenXML4JException | SAXException | RuntimeException e) {
            throw new ExtractionException(Reason.MALFORMED, "it is not a readable Office file: " + e.getMessage());
        }
    }

    private static ZipFile unzip(byte[] bytes) throws ExtractionException {
        FileMagic magic = FileMagic.valueOf(bytes);
        if (magic == FileMagic.OLE2) {
            String marker = new String("EncryptedPackage".getBytes(StandardCharsets.UTF_16LE), ISO_8859_1);
            if (new String(bytes, ISO_8859_1).contains(marker))
                throw new ExtractionException(Reason.ENCRYPTED, "it needs a password to open");
            throw new ExtractionException(
                    Reason.MISLABELLED, "it is in an Office format from before 2007; save it again in the current one");
        }
        if (magic != FileMagic.OOXML) throw mislabelled();
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                    .get();
        } catch (IOException e) {
            throw new ExtractionException(Reason.TRUNCATED, "its end is missing; get a complete copy");
        }
    }

    private static ExtractionException mislabelled() {
        return new ExtractionException(Reason.MISLABELLED, "it is named as an Office file, but is not one");
    }

    private static void readWord(PackagePart main, SectionSink sections)
            throws IOException, SAXException, OpenXML4JException {
        Map<String, Integer> headingStyles = new HashMap<>();
        for (PackagePart styles : Parts.related(main, "styles")) {
            String[] id = {""};
            Parts.forEachElement(styles, (element, attributes) -> {
                String value = Parts.attribute(attributes, "val").toLowerCase(Locale.ROOT);
                if (element.equals("style")) id[0] = Parts.attribute(attributes, "styleId");
                if (element.equals("name") && value.matches("title|heading [1-9]"))
                    headingStyles.put(id[0], value.equals("title") ? 1 : value.charAt(8) - '0');
                if (element.equals("outlineLvl") && value.matches("[0-8]"))
                    headingStyles.put(id[0], value.charAt(0) - '0' + 1);
            });
        }
        Parts.parse(main, new Paragraphs(sections, headingStyles));
        for (PackagePart part :
                Parts.related(main, "footnotes", "endnotes", "comments", "header", "footer", "diagramData")) {
            Parts.parse(part, new Paragraphs(sections, Map.of()));
        }
    }

    private static void readSlides(PackagePart main, SectionSink sections)
            throws IOException, SAXException, OpenXML4JException {
        List<String> order = new ArrayList<>();
        Parts.forEachElement(main, (element, attributes) -> {
            for (int i = 0; element.equals("sldId") && i < attributes.getLength(); i++) {
                if (attributes.getURI(i).endsWith("relationships")) order.add(attributes.getValue(i));
            }
        });
        for (int i = 0; i < order.size(); i++) {
            PackagePart slide = main.getRelatedPart(main.getRelationship(order.get(i)));
            sections.add(Section.at(i + 1, "slide " + (i + 1)));
            Parts.parse(slide, new Paragraphs(sections, Map.of()));
            for (PackagePart part : Parts.related(slide, "diagramData", "chart", "notesSlide", "comments"))
                Parts.parse(part, new Paragraphs(sections, Map.of()));
        }
    }
}
