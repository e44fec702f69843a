package dev.coppice.extract.markup;

import dev.coppice.document.Document;
import dev.coppice.document.Metadata;
import dev.coppice.document.Text;
import dev.coppice.extract.Headings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** reStructuredText, AsciiDoc and Org, whose headings and literal blocks can be told line by line. */
public final class OutlineReaders {
    private static final Pattern ASCIIDOC_HEADING = Pattern.compile("(={1,6}|#{1,6})[ \t]++(.+)");
    private static final Pattern ASCIIDOC_FENCE = Pattern.compile("-{4,}+|\\.{4,}+|\\+{4,}+|/{4,}+|```");
    private static final Pattern ORG_HEADING = Pattern.compile("(\\*{1,20})[ \t]++(?:(?:TODO|DONE)[ \t]++)?(.+)");

    private static final Pattern ORG_LINK = Pattern.compile("\\[\\[([^\\[\\]]{1,300})](?:\\[[^\\[\\]]{0,300}])?]");
    private static final Pattern ORG_ALIAS = Pattern.compile("\"([^\"]+)\"|(\\S+)");

    private final Text text;
    private final List<String> aliases = new ArrayList<>();
    private final List<Metadata.Link> links = new ArrayList<>();
    private final int[] starts;
    private final Headings headings = new Headings();
    private final List<Document.Span> blocks = new ArrayList<>();
    private final List<String> tags = new ArrayList<>();
    private @Nullable String title;

    private OutlineReaders(Text text) {
        this.text = text;
        this.starts = text.lineStarts();
    }

    /** A title is underlined, and perhaps overlined; each new style of line ranks below those met before. */
    public static Document restructuredText(Text text) {
        OutlineReaders reader = new OutlineReaders(text);
        List<String> styles = new ArrayList<>();
        int free = 0;
        for (int i = 1; i < reader.count(); i++) {
            if (i <= free || !reader.isRule(i) || reader.isRule(i - 1)) continue;
            String name = reader.line(i - 1);
            String rule = reader.line(i);
            boolean overlined = i - 2 >= free && reader.line(i - 2).equals(rule);
            boolean opensBlock = overlined
                    || i - 1 == free
                    || reader.line(i - 2).isEmpty()
                    || reader.line(i - 2).startsWith(".. ");
            if (name.isEmpty()
                    || !opensBlock
                    || (!overlined && name.charAt(0) <= ' ')
                    || rule.length() < Math.min(4, name.strip().length())) continue;
            String style = rule.substring(0, 1).repeat(overlined ? 2 : 1);
            if (!styles.contains(style)) styles.add(style);
            reader.headings.add(name, styles.indexOf(style) + 1, reader.starts[overlined ? i - 2 : i - 1]);
            free = i + 1;
        }
        return reader.document();
    }

    public static Document asciiDoc(Text text) {
        OutlineReaders reader = new OutlineReaders(text);
        for (int i = 0; i < reader.count(); i++) {
            String line = reader.line(i);
            String fence = line.startsWith("```") ? "```" : line;
            Matcher heading = ASCIIDOC_HEADING.matcher(line);
            if (ASCIIDOC_FENCE.matcher(fence).matches()) i = reader.skipBlock(i, fence::equals);
            else if (heading.matches())
                reader.headings.add(heading.group(2), heading.group(1).length(), reader.starts[i]);
        }
        return reader.document();
    }

    public static Document org(Text text) {
        OutlineReaders reader = new OutlineReaders(text);
        for (int i = 0; i < reader.count(); i++) {
            String line = reader.line(i);
            String keyword = line.strip().toLowerCase(Locale.ROOT);
            Matcher heading = ORG_HEADING.matcher(line);
            reader.takeOrgLinks(line, keyword, i + 1);
            if (keyword.startsWith("#+begin_"))
                i = reader.skipBlock(
                        i, closing -> closing.strip().toLowerCase(Locale.ROOT).startsWith("#+end_"));
            else if (keyword.startsWith("#+title:"))
                reader.title =
                        Headings.shorten(line.substring(line.indexOf(':') + 1).strip());
            else if (keyword.startsWith("#+filetags:"))
                reader.takeOrgTags(line.substring(line.indexOf(':') + 1).strip());
            else if (heading.matches()) {
                String name = heading.group(2);
                int lastWord = name.lastIndexOf(' ') + 1;
                boolean tagged = lastWord > 0 && name.startsWith(":", lastWord) && name.endsWith(":");
                if (tagged) reader.takeOrgTags(name.substring(lastWord));
                reader.headings.add(
                        tagged ? name.substring(0, lastWord) : name,
                        heading.group(1).length(),
                        reader.starts[i]);
            }
        }
        return reader.document();
    }

    /** An id is kept as an alias, so that a link finds it as it would a name. */
    private void takeOrgLinks(String line, String keyword, int number) {
        if (keyword.startsWith(":id:"))
            aliases.add(Metadata.ID + Headings.shorten(keyword.substring(4).strip()));
        if (keyword.startsWith(":roam_aliases:"))
            ORG_ALIAS
                    .matcher(line.strip().substring(14))
                    .results()
                    .forEach(alias -> aliases.add(Headings.shorten(alias.group().replace("\"", ""))));
        for (Matcher link = ORG_LINK.matcher(line); link.find(); ) {
            String target = link.group(1)
                    .replaceFirst("^file:", "")
                    .replaceFirst("::\\*", "#")
                    .replaceFirst("::.*", "")
                    .replaceFirst("^\\*", "#");
            links.add(new Metadata.Link(
                    target,
                    number,
                    target.startsWith(Metadata.ID) || !(link.group(1).contains(":") || target.contains("/"))));
        }
    }

    private void takeOrgTags(String list) {
        Stream.of(list.split("[:\\s]", -1))
                .filter(tag -> !tag.isEmpty())
                .map(Headings::shorten)
                .forEach(tags::add);
    }

    /** Returns the block's last line. */
    private int skipBlock(int first, Predicate<String> closes) {
        int last = first + 1;
        while (last < count() - 1 && !closes.test(line(last))) last++;
        blocks.add(new Document.Span(starts[first], starts[Math.min(last + 1, count())]));
        return last;
    }

    private int count() {
        return starts.length - 1;
    }

    private String line(int index) {
        return text.slice(starts[index], starts[index + 1]).stripTrailing();
    }

    private boolean isRule(int index) {
        if (starts[index + 1] - starts[index] < 2) return false;
        int mark = text.bytes()[starts[index]];
        if (mark <= ' ' || Character.isLetterOrDigit(mark)) return false;
        int end = starts[index];
        while (end < starts[index + 1] && text.bytes()[end] == mark) end++;
        return text.isBlank(end, starts[index + 1])
                && !line(index).equals("::")
                && !line(index).equals("..");
    }

    private Document document() {
        Metadata metadata = new Metadata(title != null ? title : headings.title(), aliases, tags, Map.of(), links);
        return new Document(text, headings.regions(text), blocks, List.of(), metadata);
    }
}
