package dev.coppice.extract.code;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.ByteScan;
import dev.coppice.document.Document;
import dev.coppice.document.Metadata;
import dev.coppice.document.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Many programs write JSON with every accent and line break escaped. The text stays so, and its words are found too. */
public final class JsonEscapes {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[\\\\nrt])");
    private static final Pattern WORDS = Pattern.compile("(?:[\\w\\x80-\\xff]++|" + ESCAPE.pattern() + ")++");

    private JsonEscapes() {}

    public static Document read(Text text) {
        if (ByteScan.indexOf(text.bytes(), '\\', 0, text.length()) < 0) return Document.plain(text);
        // One character for each byte, so that a match's place is an offset in the text.
        List<Document.Reading> readings = WORDS.matcher(new String(text.bytes(), ISO_8859_1))
                .results()
                .filter(words -> words.group().indexOf('\\') >= 0)
                .map(words -> new Document.Reading(
                        words.start(), unescaped(new String(words.group().getBytes(ISO_8859_1), UTF_8))))
                .toList();
        return new Document(text, List.of(), List.of(), List.of(), Metadata.NONE, readings, null);
    }

    private static String unescaped(String words) {
        return ESCAPE.matcher(words)
                .replaceAll(escape -> escape.group(1) == null
                        ? " "
                        : Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
