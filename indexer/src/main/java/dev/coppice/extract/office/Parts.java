package dev.coppice.extract.office;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds and parses the parts of a package. Nothing outside the package is reached, by relationship or by entity. */
final class Parts {
    private Parts() {}

    static Optional<PackagePart> main(OPCPackage opened) {
        for (PackageRelationship relationship : opened.getRelationships()) {
            if (relationship.getRelationshipType().endsWith("/officeDocument"))
                return Optional.ofNullable(opened.getPart(relationship));
        }
        return Optional.empty();
    }

    static List<PackagePart> related(PackagePart source, String... kinds) throws InvalidFormatException {
        Set<PackagePart> parts = new LinkedHashSet<>();
        for (String kind : kinds) {
            for (PackageRelationship relationship : source.getRelationships()) {
                if (relationship.getTargetMode() == TargetMode.EXTERNAL
                        || !relationship.getRelationshipType().endsWith("/" + kind)) continue;
                PackagePart part =
                        source.getPackage().getPart(PackagingURIHelper.createPartName(relationship.getTargetURI()));
                if (part != null) parts.add(part);
            }
        }
        return List.copyOf(parts);
    }

    static void parse(PackagePart part, ContentHandler handler) throws IOException, SAXException {
        Packages.parse(part.getInputStream(), handler);
    }

    static void forEachElement(PackagePart part, BiConsumer<String, Attributes> action)
            throws IOException, SAXException {
        parse(part, new DefaultHandler() {
            @Override
            public void startElement(String uri, String name, String qualifiedName, Attributes attributes) {
                action.accept(name, attributes);
            }
        });
    }

    /** The part that an element's {@code r:id} names. */
    static Optional<PackagePart> referenced(PackagePart source, String id) throws InvalidFormatException {
        PackageRelationship relationship = id.isEmpty() ? null : source.getRelationship(id);
        if (relationship == null || relationship.getTargetMode() == TargetMode.EXTERNAL) return Optional.empty();
        return Optional.ofNullable(
                source.getPackage().getPart(PackagingURIHelper.createPartName(relationship.getTargetURI())));
    }

    static String relationshipId(Attributes attributes) {
        for (int i = 0; i < attributes.getLength(); i++) {
            if (attributes.getURI(i).endsWith("relationships")) return attributes.getValue(i);
        }
        return "";
    }
}
