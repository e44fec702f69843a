package dev.coppice.extract.markdown;

import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Metadata;
import dev.coppice.document.Text;
import dev.coppice.extract.Headings;
import dev.coppice.extract.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Finds a note's headings, fenced code, tags and links. */
public final class MarkdownReader {
    private static final Parser MARKDOWN = parser().build();

    /** In MDX, tags are components that hold Markdown, and indentation makes no code. */
    private static final Parser MDX = parser().enabledBlockTypes(Set.of(
                    Heading.class, FencedCodeBlock.class, BlockQuote.class, ListBlock.class, ThematicBreak.class))
            .build();

    private static final Pattern INDENTED_BLOCK = Pattern.compile("(?md)^[ \t]++(?=#{1,6} |```)");
    private static final Pattern WIKILINK =
            Pattern.compile("\\[\\[([^\\[\\]|\n]{1,300}?)(?:\\\\?\\|[^\\[\\]\n]{0,300})?]]");
    public static final Pattern TAG = Pattern.compile(
            "(?<!\\S)#(?!\\d+(?![\\p{L}\\p{So}\\d_/-]))([\\p{L}\\p{So}\\d_/-][\\p{L}\\p{M}\\p{So}\\p{IsEmoji_Modifier}\\x{200d}\\d_/-]{0,99})");
    private static final Pattern HUGO_REFERENCE =
            Pattern.compile("\\{\\{[<%] *(?:rel)?ref +(?:path=)?[\"`]?([^\"`\\s}>%]{1,300})");

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");
    private static final Pattern SPLIT_WORD =
            Pattern.compile("\\p{L}(?:[*`\\[]++|(?:</?\\w++>)++|]\\([^()\\s]*+\\))\\p{L}|&#?\\w++;");

    private final int[] lineStarts;
    private final FrontMatter frontMatter;
    private final String body;
    private final Headings headings = new Headings();
    private final List<Document.Span> fences = new ArrayList<>();
    private final List<Metadata.Link> links = new ArrayList<>();
    private final List<Document.Embedded> examples = new ArrayList<>();
    private final Set<String> tags = new LinkedHashSet<>();
    private final List<Document.Reading> readings = new ArrayList<>();

    private MarkdownReader(Text text, boolean isMdx) throws ExtractionException {
        lineStarts = text.lineStarts();
        frontMatter = FrontMatter.read(text, lineStarts);
        String written = text.slice(lineStarts[frontMatter.lines()], text.length());
        body = isMdx ? INDENTED_BLOCK.matcher(written).replaceAll("") : written;
    }

    /** Records where each node is, and bounds nesting. */
    public static Parser.Builder parser() {
        return Parser.builder()
                .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
                .maxOpenBlockParsers(100);
    }

    public static Document read(Source source) throws ExtractionException {
        return read(source.text(), source.name().toLowerCase(Locale.ROOT).endsWith(".mdx"));
    }

    public static Document read(Text text, boolean isMdx) throws ExtractionException {
        MarkdownReader reader = new MarkdownReader(text, isMdx);
        FrontMatter header =
                reader.frontMatter.lines() > 0 ? reader.frontMatter : FrontMatter.ofLogseq(text, reader.lineStarts);
        for (String value : header.values("tags", "tag", "taxonomies.tags")) {
            for (String tag : value.split(value.contains("#") ? "[,\\s]+" : ",", -1))
                reader.tags.add(tag.strip().replaceFirst("^#", ""));
        }
        reader.tags.remove("");
        for (int line = 0; line < header.lines(); line++) {
            String written = text.slice(reader.lineStarts[line], reader.lineStarts[line + 1]);
            reader.findWikilinks(written, written, line + 1);
        }
        reader.visit((isMdx ? MDX : MARKDOWN).parse(reader.body));
        reader.links.sort(Comparator.comparingInt(Metadata.Link::line));
        String title = header.values("title").stream().findFirst().orElse(reader.headings.title());
        Metadata metadata = new Metadata(
                title, header.values("aliases", "alias"), List.copyOf(reader.tags), header.fields(), reader.links);
        return new Document(
                        text, reader.headings.regions(text), reader.fences, List.of(), metadata, reader.readings, null)
                .embedding(reader.examples);
    }

    private void visit(Node parent) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            List<SourceSpan> spans = node.getSourceSpans();
            if (spans.isEmpty()) continue;
            if (node instanceof Heading heading) {
                String name = plainText(node, new StringBuilder()).toString();
                int id = name.endsWith("}") ? name.lastIndexOf("{#") : -1;
                headings.add(
                        id < 0 ? name : name.substring(0, id),
                        heading.getLevel(),
                        lineStarts[lineOf(spans.getFirst()) - 1]);
            }
            if (node instanceof FencedCodeBlock)
                fences.add(new Document.Span(
                        lineStarts[lineOf(spans.getFirst()) - 1], lineStarts[lineOf(spans.getLast())]));
            if (node instanceof FencedCodeBlock fence
                    && fence.getInfo() != null
                    && !fence.getInfo().isBlank()) {
                int first = lineOf(spans.getFirst());
                int last = Math.max(first, lineOf(spans.getLast()) - (fence.getClosingFenceLength() == null ? 0 : 1));
                examples.add(new Document.Embedded(
                        fence.getInfo().replaceFirst("^\\{\\.?", "").split("[^\\w+#]", 2)[0],
                        lineStarts[first],
                        lineStarts[last],
                        true));
            }
            if (node instanceof Heading || node instanceof Paragraph) readInlines(node);
            else visit(node);
        }
    }

    private int lineOf(SourceSpan span) {
        return frontMatter.lines() + span.getLineIndex() + 1;
    }

    /** Wikilinks and tags are not CommonMark, so they are looked for in the source, with its code spans blanked. */
    private void readInlines(Node block) {
        SourceSpan last = block.getSourceSpans().getLast();
        int offset = block.getSourceSpans().getFirst().getInputIndex();
        char[] source =
                body.substring(offset, last.getInputIndex() + last.getLength()).toCharArray();
        findSplitWords(block, new String(source));
        collectLinksAndBlankCode(block, source, offset);
        for (SourceSpan span : block.getSourceSpans()) {
            String line = new String(source, span.getInputIndex() - offset, span.getLength());
            findWikilinks(
                    line, body.substring(span.getInputIndex(), span.getInputIndex() + span.getLength()), lineOf(span));
            if (line.indexOf('#') >= 0) TAG.matcher(line).results().forEach(tag -> tags.add(tag.group(1)));
        }
    }

    /** The words that a reader sees and that markup or an entity splits in the source. */
    private void findSplitWords(Node block, String source) {
        if (block.getFirstChild() == null
                || (block.getFirstChild().getNext() == null && source.indexOf('&') < 0)
                || !SPLIT_WORD.matcher(source).find()) return;
        Set<String> words = WORD.matcher(
                        plainText(block, new StringBuilder()).toString().replace("\u00ad", ""))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        WORD.matcher(source).results().forEach(word -> words.remove(word.group()));
        if (!words.isEmpty())
            readings.add(new Document.Reading(
                    lineStarts[lineOf(block.getSourceSpans().getFirst()) - 1], String.join(" ", words)));
    }

    private void collectLinksAndBlankCode(Node parent, char[] source, int offset) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            List<SourceSpan> spans = node.getSourceSpans();
            String target = node instanceof Link link
                    ? link.getDestination()
                    : node instanceof Image image ? image.getDestination() : "";
            if (!target.isEmpty() && !target.startsWith("{{") && !spans.isEmpty())
                links.add(new Metadata.Link(target, lineOf(spans.getFirst()), false));
            if (node instanceof Code) {
                for (SourceSpan span : spans)
                    Arrays.fill(
                            source,
                            span.getInputIndex() - offset,
                            span.getInputIndex() - offset + span.getLength(),
                            '`');
            }
            collectLinksAndBlankCode(node, source, offset);
        }
    }

    /** The target is taken as it is written, since the heading that it names may hold code. */
    private void findWikilinks(String line, String written, int number) {
        if (line.contains("{{"))
            HUGO_REFERENCE
                    .matcher(line)
                    .results()
                    .forEach(link -> links.add(new Metadata.Link(link.group(1), number, true)));
        if (line.contains("[["))
            WIKILINK.matcher(line)
                    .results()
                    .forEach(link -> links.add(new Metadata.Link(
                            written.substring(link.start(1), link.end(1)).strip(), number, true)));
    }

    /** Appends what a reader sees of the node. */
    public static StringBuilder plainText(Node parent, StringBuilder text) {
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            if (node instanceof org.commonmark.node.Text literal) text.append(literal.getLiteral());
            if (node instanceof Code code) text.append(code.getLiteral());
            if (node instanceof SoftLineBreak || node instanceof HardLineBreak) text.append(' ');
            plainText(node, text);
        }
        return text;
    }
}
