package dev.coppice.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file's text with the structure that was found in it, ready to be cut.
 *
 * @param regions definitions or headed sections, outer ones first
 * @param unbroken ranges to keep in one chunk, in order
 * @param readings in order
 * @param source the markup from which the text was taken, if each word is on the same line in both
 */
public record Document(
        Text text,
        List<Region> regions,
        List<Span> unbroken,
        List<Place> places,
        Metadata metadata,
        List<Reading> readings,
        @Nullable Text source) {
    /** What is indexed of a file that is found by its name alone. */
    public static final Document EMPTY = plain(new Text(new byte[0]));

    /** A definition or a section, whose name stands at {@code anchor}. One without a name only guides the cutting. */
    public record Region(String name, String kind, @Nullable String container, int start, int end, int anchor) {
        public boolean isHeading() {
            return kind.equals(Symbol.HEADING);
        }
    }

    /** A range of bytes. */
    public record Span(int start, int end) {}

    /** Where a page, slide, sheet or cell begins. */
    public record Place(int start, int page, String label) {}

    /** Words by which the text at an offset is also found, such as one that markup or a hyphen has split. */
    public record Reading(int offset, String words) {}

    public Document(Text text, List<Region> regions, List<Span> unbroken, List<Place> places, Metadata metadata) {
        this(text, regions, unbroken, places, metadata, List.of(), null);
    }

    public static Document plain(Text text) {
        return new Document(text, List.of(), List.of(), List.of(), Metadata.NONE);
    }
}
