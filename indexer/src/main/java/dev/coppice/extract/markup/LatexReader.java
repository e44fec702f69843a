package dev.coppice.extract.markup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.Document;
import dev.coppice.document.Metadata;
import dev.coppice.document.Text;
import dev.coppice.extract.Decoder;
import dev.coppice.extract.Headings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the sections of LaTeX. The text stays as it is written, and a word with an accent command is also found as it is printed. */
public final class LatexReader {
    private static final List<String> LEVELS =
            List.of("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph");
    private static final Pattern COMMAND = Pattern.compile(
            "\\\\(title|author|frametitle|" + String.join("|", LEVELS) + ")\\*?\\s*+(?:\\[[^]]{0,300}]\\s*+)?\\{");
    private static final Pattern UNREAD = Pattern.compile(
            "(?<!\\\\)%[^\n]*+|\\\\begin\\{(verbatim|lstlisting|minted|comment)\\*?}(?s:.*?)(?:\\\\end\\{\\1\\*?}|\\z)");
    private static final String ACCENTS = "`'^~=.\"cvuH";
    private static final String MARKS = "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u0327\u030c\u0306\u030b";
    private static final String ACCENTED = "\\\\([`'^~=.\"]|[cvuH](?=\\{))(?:\\{\\\\?([A-Za-z])}|\\\\?([A-Za-z]))";
    private static final Pattern ACCENT = Pattern.compile(ACCENTED);
    private static final Pattern ACCENTED_WORD = Pattern.compile("(?<![A-Za-z])[A-Za-z]{0,40}+(?:\\{?(?:" + ACCENTED
            + "|\\\\ss\\b(?:\\{})?|\\\\-)}?[A-Za-z]{0,40}+){1,10}+");
    private static final int MAX_ARGUMENT = 1000;

    private LatexReader() {}

    public static Document read(Text text) {
        // A character for each byte, so that offsets agree.
        String source = UNREAD.matcher(new String(text.bytes(), ISO_8859_1))
                .replaceAll(unread -> " ".repeat(unread.group().length()));
        Headings headings = new Headings();
        Map<String, List<String>> fields = new LinkedHashMap<>();
        for (Matcher command = COMMAND.matcher(source); command.find(); ) {
            String argument = printed(new String(argument(source, command.end()).getBytes(ISO_8859_1), UTF_8));
            String name = command.group(1);
            if (name.equals("title") || name.equals("author"))
                fields.putIfAbsent(name, List.of(Headings.shorten(argument)));
            else
                headings.add(
                        argument,
                        name.equals("frametitle") ? LEVELS.size() : LEVELS.indexOf(name) + 1,
                        text.lineStart(command.start(), Math.max(0, command.start() - 80)));
        }
        List<Document.Reading> readings = ACCENTED_WORD
                .matcher(source)
                .results()
                .map(word -> new Document.Reading(word.start(), printed(word.group())))
                .toList();
        String title = fields.containsKey("title") ? fields.get("title").getFirst() : null;
        return new Document(
                text,
                headings.regions(text),
                List.of(),
                List.of(),
                new Metadata(title, List.of(), List.of(), fields, List.of()),
                readings,
                null);
    }

    private static String argument(String source, int start) {
        int end = start;
        for (int depth = 1; end < Math.min(source.length(), start + MAX_ARGUMENT); end++) {
            if (source.charAt(end - 1) != '\\')
                depth += source.charAt(end) == '{' ? 1 : source.charAt(end) == '}' ? -1 : 0;
            if (depth == 0) break;
        }
        return source.substring(start, end);
    }

    private static String printed(String written) {
        String accented = ACCENT.matcher(written)
                .replaceAll(accent -> (accent.group(2) != null ? accent.group(2) : accent.group(3))
                        + MARKS.charAt(ACCENTS.indexOf(accent.group(1))));
        return Decoder.clean(accented.replaceAll("\\\\ss\\b", "ß")
                .replaceAll("\\\\(?:label|thanks|footnote)\\{[^}]*}|\\\\[a-z]+(?=\\{)|\\\\-|[{}]", "")
                .replaceAll("\\\\\\\\|[~\\s]+", " ")
                .replace("\\", "")
                .strip());
    }
}
