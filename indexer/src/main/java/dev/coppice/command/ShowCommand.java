package dev.coppice.command;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Spelling;
import dev.coppice.document.Chunk;
import dev.coppice.document.FileRecord;
import dev.coppice.document.Symbol;
import dev.coppice.document.Text;
import dev.coppice.json.OmitEmpty;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Help;
import dev.coppice.registry.RequestBuilder;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code coppice show}. */
public final class ShowCommand extends Command<ShowCommand.Request, ShowCommand.Result> {
    /** Which file, and which part of it. */
    public record Request(
            @Arg(value = Help.PATH, label = "<path>") String path,
            @Arg(value = Help.KB, label = "KB") @Nullable String kbPath,

            @Arg(value = "Only these lines, as A:B, A: or :B.", label = "A:B") @Nullable
            String lines,

            @Arg(value = "Only this definition or heading; Container.name picks one of several.", label = "NAME")
            @Nullable
            String symbol) {
        public static Builder builder(String path) {
            return new Builder().path(path);
        }

        /** Sets the request's components by name. */
        public static final class Builder extends RequestBuilder<Request, Builder> {
            private Builder() {
                super(Request.class);
            }

            public Builder path(String path) {
                return set("path", path);
            }

            public Builder lines(int first, int last) {
                return set("lines", first + ":" + last);
            }

            public Builder symbol(String symbol) {
                return set("symbol", symbol);
            }
        }
    }

    /** What the index holds of a file, whose last line is {@code lineCount}. */
    public record Result(
            String path,
            String text,
            int startLine,
            int endLine,
            int lineCount,
            boolean stale,
            @OmitEmpty @Nullable String member,
            List<String> warnings) {
        /** For a file's own text, without warnings. */
        public Result(String path, String text, int startLine, int endLine, int lineCount, boolean stale) {
            this(path, text, startLine, endLine, lineCount, stale, null, List.of());
        }
    }

    private record Lines(int first, int last) {}

    public ShowCommand() {
        super(
                Spec.tool(
                        "show",
                        "Print the text that the index holds of a file.",
                        "Read a file, or better a part of one: pass lines (such as \"120:180\", from a search hit or an outline) or symbol (a function, class or heading). Gives the extracted text of a PDF or Office file."),
                Request.class,
                Result.class);
    }

    @Override
    protected Result handle(Request request, Session session) throws IOException {
        if (request.lines != null && request.symbol != null)
            throw CoppiceException.usage(
                    "invalid_argument", "lines and symbol each choose a part of the file.", "Give only one of them.");
        Lines given = parse(requireNonNullElse(request.lines, ":"));
        return session.reading().document(request.kbPath, request.path, document -> {
            FileRecord file = document.file();
            Lines lines = request.symbol == null ? given : find(request.symbol, document.symbols(), file);
            StringBuilder text = new StringBuilder();
            int[] lineCount = {0};
            document.readChunks(chunk -> {
                lineCount[0] = chunk.endLine();
                if (chunk.endLine() >= lines.first && chunk.startLine() <= lines.last) append(chunk, lines, text);
            });
            if (lines.first > lineCount[0])
                throw CoppiceException.usage(
                        "invalid_argument",
                        file.path() + " has only " + Terminal.count(lineCount[0], "line") + ".",
                        "Ask for lines within 1:" + lineCount[0] + ".");
            boolean stale = document.isStale();
            return new Result(
                    file.path(),
                    text.toString(),
                    lines.first,
                    Math.min(lines.last, lineCount[0]),
                    lineCount[0],
                    stale,
                    document.member(),
                    document.warnings(stale));
        });
    }

    private static void append(Chunk chunk, Lines lines, StringBuilder out) {
        Text text = new Text(chunk.utf8());
        for (int start = 0, line = chunk.startLine(); start < text.length() && line <= lines.last; line++) {
            int end = text.nextLine(start, text.length());
            if (line >= lines.first) out.append(text.slice(start, end));
            start = end;
        }
    }

    private static Lines parse(String written) {
        Matcher range = Pattern.compile("(\\d{0,9})([:-](\\d{0,9}))?").matcher(written);
        if (range.matches()) {
            int first = range.group(1).isEmpty() ? 1 : Integer.parseInt(range.group(1));
            int last = range.group(2) == null
                    ? first
                    : range.group(3).isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(range.group(3));
            if (first >= 1 && first <= last) return new Lines(first, last);
        }
        throw CoppiceException.usage(
                "invalid_argument",
                "lines must be a range, not " + written + ".",
                "Write it like 10:40; lines count from 1.");
    }

    /** Overloads that stand one after another are shown together. */
    private static Lines find(String name, List<Symbol> symbols, FileRecord file) {
        Lines found = null;
        for (Symbol symbol : symbols) {
            boolean named = symbol.name().equals(name)
                    || (symbol.container() + "." + symbol.name()).equals(name.replace("::", "."));
            if (named)
                found = new Lines(
                        found == null ? symbol.startLine() : found.first,
                        Math.max(found == null ? 0 : found.last, symbol.endLine()));
            else if (found != null && symbol.startLine() > found.last) break;
        }
        if (found != null) return found;
        String hint = Spelling.nearest(name, symbols.stream().map(Symbol::name).toList())
                .map(near -> "The nearest is " + near + "; outline lists them all.")
                .orElse("It has none; ask for lines.");
        throw CoppiceException.usage(
                "symbol_not_found", file.path() + " has no definition or heading named " + name + ".", hint);
    }

    @Override
    public void print(Result result, Terminal out) {
        out.text(result.text);
    }

    @Override
    public List<String> warnings(Result result) {
        return result.warnings;
    }
}
