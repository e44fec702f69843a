package dev.coppice.page;

import dev.coppice.document.Text;
import dev.coppice.extract.markup.TableReader;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A block of a document's lines, coloured if they are code and in cells if they are a table. */
final class LinesCommand extends PageCommand<LinesCommand.Request, LinesCommand.Result> {
    private static final int BLOCK = 500;
    private static final int MAX_WHOLE_BYTES = 16 << 20;
    private static final Set<String> WORKBOOKS = Set.of("xlsx", "xls", "ods");

    record Request(
            @Arg("") @Nullable String kbPath,
            @Arg("") String path,
            @Arg("") Integer block) {}

    /** A line's runs of colour, or a record's cells. */
    record Row(
            int line, List<Highlighter.Run> runs, @Nullable List<String> cells) {}

    record Result(List<Row> rows) {}

    private final Highlighter highlighter;

    LinesCommand(Highlighter highlighter) {
        super("lines", Request.class, Result.class);
        this.highlighter = highlighter;
    }

    @Override
    protected Result handle(Request request, Session session) throws IOException {
        int first = Math.min(atLeast(0, "block", request.block, 0), Integer.MAX_VALUE / BLOCK - 1) * BLOCK + 1;
        return session.reading().document(request.kbPath, request.path, document -> {
            StringBuilder whole = new StringBuilder();
            Map<Integer, StringBuilder> lines = new TreeMap<>();
            String language = document.readChunks(chunk -> {
                if (whole.length() <= MAX_WHOLE_BYTES) whole.append(chunk.text());
                if (chunk.endLine() < first || chunk.startLine() >= first + BLOCK) return;
                int number = chunk.startLine();
                for (String line : chunk.text().split("\n", -1)) {
                    if (number >= first && number < first + BLOCK && number <= chunk.endLine())
                        lines.computeIfAbsent(number, _ -> new StringBuilder()).append(line);
                    number++;
                }
            });
            boolean isWhole = whole.length() <= MAX_WHOLE_BYTES;
            List<Row> records = isWhole && language.equals("csv") ? records(whole.toString(), first) : null;
            if (records != null) return new Result(records);
            List<List<Highlighter.Run>> coloured =
                    highlighter.lines(document.kb().settings(), language, isWhole ? whole.toString() : "");
            List<Row> rows = new ArrayList<>();
            lines.forEach((number, line) -> rows.add(
                    WORKBOOKS.contains(language)
                            ? new Row(number, List.of(), List.of(line.toString().split("\t", -1)))
                            : new Row(
                                    number,
                                    number <= coloured.size()
                                            ? coloured.get(number - 1)
                                            : List.of(new Highlighter.Run(line.toString(), null)),
                                    null)));
            return new Result(rows);
        });
    }

    /** Null if a quote is never closed, so that the lines are shown as they are. */
    private static @Nullable List<Row> records(String text, int first) throws IOException {
        List<Row> rows = new ArrayList<>();
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(TableReader.delimiterOf(Text.of(text)))
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            int line = 1;
            for (CSVRecord record : parser) {
                if (line >= first + BLOCK) break;
                if (line >= first) rows.add(new Row(line, List.of(), record.toList()));
                line = (int) parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            return null;
        }
        return rows;
    }
}
