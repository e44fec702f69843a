package dev.coppice.extract.office;

import dev.coppice.config.Units;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.util.XMLHelper;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** What the formats that are zipped XML have in common. */
public final class Packages {
    private static final long MAX_EXPANDED_XML = 1L << 30;

    private Packages() {}

    /** A limit on the ratio would refuse real workbooks, so the size is limited. */
    public static void requireBounded(ZipFile zip) throws ExtractionException {
        long expanded = Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.getName().contains("/media/"))
                .mapToLong(ZipArchiveEntry::getSize)
                .sum();
        if (expanded > MAX_EXPANDED_XML || expanded < 0)
            throw new ExtractionException(
                    Reason.EXPANDS_TOO_FAR, "it expands to more than " + Units.formatSize(MAX_EXPANDED_XML));
    }

    /** Closes the stream. No entity is resolved. */
    public static void parse(InputStream xml, ContentHandler handler) throws IOException, SAXException {
        try (xml) {
            XMLReader reader = XMLHelper.newXMLReader();
            reader.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            // The JDK's limit of 100 is less than a document with tables in text boxes has.
            reader.setProperty("jdk.xml.maxElementDepth", "5000");
            reader.setContentHandler(handler);
            reader.parse(new InputSource(xml));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("the JDK has a SAX parser", e);
        }
    }

    /** By local name, since the strict and transitional formats differ only in namespaces. Empty if there is none. */
    public static String attribute(Attributes attributes, String name) {
        for (int i = 0; i < attributes.getLength(); i++) {
            if (attributes.getLocalName(i).equals(name)) return attributes.getValue(i);
        }
        return "";
    }
}
