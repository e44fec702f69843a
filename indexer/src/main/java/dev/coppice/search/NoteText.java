package dev.coppice.search;

import dev.coppice.analysis.Folding;
import dev.coppice.document.Symbol;
import dev.coppice.store.IndexView;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A note's lines and headings, for what a link says of a place in it. */
final class NoteText {
    private static final int MAX_SENTENCE = 240;
    private static final Pattern NOT_IN_A_SLUG = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final NavigableMap<Integer, String> lines = new TreeMap<>();
    private final Map<String, Integer> headings = new HashMap<>();

    NoteText(IndexView view, String path) throws IOException {
        view.readChunks(path, chunk -> {
            if (chunk.member() != null) return false;
            int number = chunk.startLine();
            for (String line : chunk.text().lines().toList()) lines.merge(number++, line, String::concat);
            for (Symbol symbol : chunk.defined()) {
                if (symbol.kind().equals(Symbol.HEADING)) headings.putIfAbsent(slug(symbol.name()), symbol.startLine());
            }
            return true;
        });
    }

    /** Each generator spells a heading's anchor its own way, but all keep its letters and digits. */
    private static String slug(String heading) {
        return NOT_IN_A_SLUG.matcher(Folding.fold(heading)).replaceAll("");
    }

    /** The line of a heading, a block id or an explicit anchor; null if the note has none such. */
    @Nullable
    Integer lineOf(String anchor) {
        Integer heading = headings.getOrDefault(slug(anchor), headings.get(slug(anchor.replaceFirst("[-_]\\d+$", ""))));
        if (heading != null) return heading;
        List<String> marks = anchor.startsWith("^")
                ? List.of(anchor)
                : List.of("{#" + anchor, "{ #" + anchor, "=\"" + anchor + "\"", "='" + anchor + "'");
        for (Map.Entry<Integer, String> line : lines.entrySet()) {
            if (marks.stream().anyMatch(line.getValue()::contains)) return line.getKey();
        }
        return null;
    }

    /** The sentence of this line in which the target is written. */
    String sentence(int number, String target) {
        String line = lines.getOrDefault(number, "");
        int at = Math.max(0, line.indexOf(target));
        java.text.BreakIterator sentences = java.text.BreakIterator.getSentenceInstance(Locale.ROOT);
        sentences.setText(line);
        int start = at == 0 ? 0 : Math.max(at - MAX_SENTENCE, sentences.preceding(at));
        int end = at + target.length() >= line.length()
                ? line.length()
                : Math.min(at + target.length() + MAX_SENTENCE, sentences.following(at + target.length()));
        return line.substring(start, end).strip();
    }
}
