package dev.coppice.extract.markup;

import dev.coppice.document.Document;
import dev.coppice.document.Metadata;
import dev.coppice.document.Text;
import dev.coppice.extract.Headings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * CSV and TSV. The text stays as it is, so that lines agree with the file; what is added is the header as every
 * chunk's heading, and that a record with line ends in a quoted field stays whole.
 */
public final class TableReader {
    private static final int SAMPLED_RECORDS = 40;
    /** Records that span lines are kept whole up to this many, which bounds the memory that they take. */
    private static final int MAX_SPANNING_RECORDS = 200_000;

    private static final String DELIMITERS = ",;\t|";

    private record Row(int start, int end, int fields, int filled) {}

    private TableReader() {}

    /** The one that gives the widest header. */
    public static char delimiterOf(Text text) {
        char delimiter = ',';
        int widest = 0;
        for (int i = 0; i < DELIMITERS.length(); i++) {
            Row candidate = header(text, DELIMITERS.charAt(i));
            if (candidate != null && candidate.fields > widest) {
                widest = candidate.fields;
                delimiter = DELIMITERS.charAt(i);
            }
        }
        return delimiter;
    }

    public static Document read(Text text) {
        char delimiter = delimiterOf(text);
        Row header = header(text, delimiter);
        if (header == null) return Document.plain(text);
        List<Document.Span> records = new ArrayList<>();
        for (int at = 0; at < text.length() && records.size() < MAX_SPANNING_RECORDS; ) {
            Row row = row(text, at, delimiter);
            if (text.nextLine(at, row.end) < row.end) records.add(new Document.Span(at, row.end));
            at = row.end;
        }
        Headings headings = new Headings();
        String[] names = text.slice(header.start, Math.min(header.end, header.start + 2000))
                .replace("\"", "")
                .split(Pattern.quote(String.valueOf(delimiter)), -1);
        headings.add(
                Stream.of(names)
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .collect(Collectors.joining(", ")),
                1,
                header.start);
        return new Document(text, headings.regions(text), records, List.of(), Metadata.NONE);
    }

    /** The first row of the commonest width that is mostly filled in, which a title row above it is not. */
    private static @Nullable Row header(Text text, char delimiter) {
        List<Row> rows = new ArrayList<>();
        for (int at = 0; at < text.length() && rows.size() < SAMPLED_RECORDS; ) {
            Row row = row(text, at, delimiter);
            if (row.filled > 0) rows.add(row);
            at = row.end;
        }
        Map<Integer, Long> widths =
                rows.stream().collect(Collectors.groupingBy(Row::fields, TreeMap::new, Collectors.counting()));
        int width = widths.entrySet().stream()
                .reduce((a, b) -> b.getValue() >= a.getValue() ? b : a)
                .map(Map.Entry::getKey)
                .orElse(0);
        return rows.stream()
                .filter(row -> row.fields == width && row.filled > 1 && row.filled * 2 > width)
                .findFirst()
                .orElse(null);
    }

    private static Row row(Text text, int start, char delimiter) {
        byte[] bytes = text.bytes();
        int fields = 1;
        int filled = 0;
        boolean fieldIsEmpty = true;
        int at = start;
        for (; at < bytes.length && bytes[at] != '\n'; at++) {
            if (bytes[at] == delimiter) {
                fields++;
                fieldIsEmpty = true;
            } else if (bytes[at] != ' ' && fieldIsEmpty) {
                filled++;
                fieldIsEmpty = false;
                while (bytes[at] == '"' && at + 1 < bytes.length) {
                    do at++;
                    while (at + 1 < bytes.length && bytes[at] != '"');
                    // A doubled quote is a quote, and the field goes on.
                    if (at + 1 == bytes.length || bytes[at + 1] != '"') break;
                    at++;
                }
            }
        }
        return new Row(start, Math.min(at + 1, bytes.length), fields, filled);
    }
}
