package dev.coppice.extract;

import dev.coppice.document.Document;
import dev.coppice.document.Symbol;
import dev.coppice.document.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a document's headings, in order, and gives each the section that runs to the next of its rank or above. */
public final class Headings {
    private static final int MAX_NAME = 300;

    private record Heading(String name, int level, int start) {}

    private final List<Heading> headings = new ArrayList<>();

    public void add(String name, int level, int start) {
        String oneLine = shorten(name.strip()).replaceAll("\\s+", " ");
        if (!oneLine.isEmpty()) headings.add(new Heading(oneLine, level, start));
    }

    /** Ends every open section, as a new slide does. */
    public void closeAll(int end) {
        headings.add(new Heading("", 0, end));
    }

    /** Keeps a name to a length that can stand in every chunk below it. */
    public static String shorten(String name) {
        return name.length() <= MAX_NAME ? name : name.substring(0, name.offsetByCodePoints(MAX_NAME, -1)) + "…";
    }

    /** The first heading, if it is of the top rank. */
    public @Nullable String title() {
        return headings.stream()
                .filter(heading -> heading.level > 0)
                .findFirst()
                .filter(first -> first.level == 1)
                .map(Heading::name)
                .orElse(null);
    }

    public List<Document.Region> regions(Text text) {
        Document.Region[] regions = new Document.Region[headings.size()];
        Deque<Heading> later = new ArrayDeque<>();
        for (int i = regions.length - 1; i >= 0; i--) {
            Heading heading = headings.get(i);
            while (!later.isEmpty() && later.getFirst().level > heading.level) later.pop();
            int end = later.isEmpty() ? text.length() : later.getFirst().start;
            regions[i] = new Document.Region(heading.name, Symbol.HEADING, null, heading.start, end, heading.start);
            later.push(heading);
        }
        return Stream.of(regions).filter(region -> !region.name().isEmpty()).toList();
    }
}
