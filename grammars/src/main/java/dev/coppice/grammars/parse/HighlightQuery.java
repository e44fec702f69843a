package dev.coppice.grammars.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.grammars.state.InvalidPluginException;
import io.github.treesitter.jtreesitter.Language;
import io.github.treesitter.jtreesitter.Parser;
import io.github.treesitter.jtreesitter.Query;
import io.github.treesitter.jtreesitter.QueryCapture;
import io.github.treesitter.jtreesitter.QueryCursor;
import io.github.treesitter.jtreesitter.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs a grammar's highlight query. Each tag's kind is a colour, and a later tag paints over an earlier one. */
final class HighlightQuery implements TagsQuery {
    /** Makers disagree on whether the first pattern for a node wins or the last, so the later of these does. */
    private static final List<String> COLOURS = List.of(
            "property",
            "attribute",
            "type",
            "constructor",
            "function",
            "method",
            "constant",
            "boolean",
            "tag",
            "keyword",
            "conditional",
            "repeat",
            "include",
            "number",
            "float",
            "string",
            "comment",
            "embedded");

    private final Language language;
    private final Query query;

    HighlightQuery(Language language, String source) throws InvalidPluginException {
        this.language = language;
        query = BindingTagsQuery.compile(language, source);
    }

    @Override
    public List<Tag> tags(byte[] text) {
        List<Tag> tags = new ArrayList<>();
        // A directive always holds. An editor's own predicate cannot be tested here, so its pattern is left out.
        QueryCursor.Options options = new QueryCursor.Options((predicate, _) ->
                predicate.getName().endsWith("!") || predicate.getName().equals("is-not?"));
        try (Parser parser = new Parser(language);
                Tree tree = parser.parse(new String(text, UTF_8)).orElseThrow();
                QueryCursor cursor = new QueryCursor(query)) {
            cursor.findMatches(tree.getRootNode(), options).forEach(match -> {
                for (QueryCapture capture : match.captures()) {
                    String colour = capture.name().split("\\.", 2)[0];
                    if (COLOURS.contains(colour))
                        tags.add(new Tag(
                                Tag.Role.REFERENCE,
                                colour,
                                capture.node().getStartByte(),
                                capture.node().getEndByte(),
                                0,
                                0,
                                0,
                                0));
                }
            });
        }
        tags.sort(Comparator.comparingInt(Tag::start)
                .thenComparingInt(tag -> -tag.end())
                .thenComparingInt(tag -> COLOURS.indexOf(tag.kind())));
        return tags;
    }
}
