package dev.coppice.grammars.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.grammars.state.InvalidPluginException;
import io.github.treesitter.jtreesitter.Language;
import io.github.treesitter.jtreesitter.Node;
import io.github.treesitter.jtreesitter.Parser;
import io.github.treesitter.jtreesitter.Query;
import io.github.treesitter.jtreesitter.QueryCapture;
import io.github.treesitter.jtreesitter.QueryCursor;
import io.github.treesitter.jtreesitter.QueryError;
import io.github.treesitter.jtreesitter.Tree;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses and queries through jtreesitter, which uses the runtime's public interface alone and so suits any grammar. */
final class BindingTagsQuery implements TagsQuery {
    private static final Pattern POSIX_CLASS = Pattern.compile(
            "\\[:(\\^?)(alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):]");
    private static final Pattern MATCH_PREDICATE =
            Pattern.compile("#[\\w-]*match\\?\\s+@[\\w.-]+\\s+\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern EQUALS_EMPTY = Pattern.compile("eq\\?(\\s+@[\\w.-]+\\s+)\"\"");

    private static final Pattern BODY = Pattern.compile(".*(body|block|declaration_list)");

    private final Language language;
    private final Query query;
    private final int maxDepth;

    BindingTagsQuery(Language language, String source, int maxDepth) throws InvalidPluginException {
        this.language = language;
        this.maxDepth = maxDepth;
        query = compile(language, source);
    }

    static Query compile(Language language, String source) throws InvalidPluginException {
        try {
            return new Query(language, forBinding(source));
        } catch (QueryError | IllegalStateException e) {
            throw new InvalidPluginException("its tags query is bad: " + e.getMessage() + " (rows count from 0)");
        }
    }

    /** Published queries are written for tree-sitter's Rust binding, and jtreesitter differs from that in three ways. */
    private static String forBinding(String source) {
        // It compiles patterns as Java's, which spell classes and named groups otherwise.
        String text = MATCH_PREDICATE
                .matcher(source)
                .replaceAll(predicate -> Matcher.quoteReplacement(POSIX_CLASS
                        .matcher(predicate.group().replace("(?P<", "(?<"))
                        .replaceAll(BindingTagsQuery::javaClass)));
        // It rejects an empty string.
        text = EQUALS_EMPTY.matcher(text).replaceAll("match?$1\"^\\$\"");
        // It gives the runtime a length in characters for one in bytes, which would cut the end off.
        return text + " ".repeat(text.getBytes(UTF_8).length - text.length());
    }

    private static String javaClass(MatchResult posix) {
        String name = posix.group(2);
        String members = switch (name) {
            case "word" -> "\\\\w";
            case "ascii" -> "\\\\p{ASCII}";
            case "xdigit" -> "\\\\p{XDigit}";
            default -> "\\\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
        return Matcher.quoteReplacement("[" + posix.group(1) + members + "]");
    }

    @Override
    public List<Tag> tags(byte[] text) {
        List<String> names = query.getCaptureNames();
        TagCollector collector = new TagCollector(new TagCollector.Captures(names));
        // Only a tree parsed from a string has the text that predicates test.
        try (Parser parser = new Parser(language);
                Tree tree = parser.parse(new String(text, UTF_8)).orElseThrow();
                QueryCursor cursor = new QueryCursor(query)) {
            cursor.setMaxStartDepth(maxDepth).findMatches(tree.getRootNode()).forEach(match -> {
                int[] captures = new int[match.captures().size() * 3];
                int at = 0;
                for (QueryCapture capture : match.captures()) {
                    captures[at++] = names.indexOf(capture.name());
                    Node node = capture.name().startsWith("definition.")
                            ? around(match.findNodes("name"), capture.node())
                            : capture.node();
                    captures[at++] = node.getStartByte();
                    captures[at++] = node.getEndByte();
                }
                collector.add(match.patternIndex(), captures);
            });
        }
        return collector.finish();
    }

    /** Some published queries mark a whole type as the definition of each member. The member is what holds the name in its body. */
    private static Node around(List<Node> names, Node marked) {
        if (names.isEmpty()) return marked;
        Node name = names.getLast();
        Node extent = marked;
        for (Node outer = marked;
                outer.getStartByte() <= name.getStartByte()
                        && outer.getEndByte() >= name.getEndByte()
                        && !outer.equals(name); ) {
            Node inner = outer.getChildWithDescendant(name).orElse(name);
            if (!outer.equals(marked) && BODY.matcher(outer.getType()).matches()) extent = inner;
            outer = inner;
        }
        return extent;
    }
}
