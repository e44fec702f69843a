package dev.coppice.command;

import dev.coppice.document.Address;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Help;
import dev.coppice.registry.RequestBuilder;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import dev.coppice.registry.Terminal.Style;
import dev.coppice.search.Hit;
import dev.coppice.search.Search;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code coppice search}. */
public final class SearchCommand extends Command<SearchCommand.Request, Search.Result> {
    /** What to look for. */
    public record Request(
            @Arg(
                    value =
                            "Words, a question or an identifier. Also \"a phrase\", -excluded, OR, prefix*, and the filters path:, lang:, kind:, sym:, tag:, modified: and any front-matter field.",
                    label = "<query>")
            String query,

            @Arg(value = Help.KBS, label = "KB") List<String> kbPath,
            @Arg(Help.ALL) boolean all,

            @Arg(value = "How many hits to give; 10 by default.", label = "N", alias = "-n") @Nullable
            Integer limit,

            @Arg(value = Help.OFFSET, label = "N") @Nullable Integer offset,
            @Arg("Give each file once, by its best hit.") boolean files,

            @Arg("Compare words, meaning or both. By default hybrid if semantic.enabled is set, else lexical.")
            Search.@Nullable Mode mode,

            @Arg("Show the parts of each hit's score.") boolean explain) {
        /** The best hits for a query. */
        public static Request of(String query, int limit) {
            return builder(query).limit(limit).build();
        }

        public static Builder builder(String query) {
            return new Builder().query(query);
        }

        /** Sets the request's components by name. */
        public static final class Builder extends RequestBuilder<Request, Builder> {
            private Builder() {
                super(Request.class);
            }

            public Builder query(String query) {
                return set("query", query);
            }

            public Builder limit(int limit) {
                return set("limit", limit);
            }

            public Builder offset(int offset) {
                return set("offset", offset);
            }

            public Builder files(boolean files) {
                return set("files", files);
            }

            public Builder mode(Search.Mode mode) {
                return set("mode", mode);
            }

            public Builder explain(boolean explain) {
                return set("explain", explain);
            }
        }
    }

    public SearchCommand() {
        super(
                Spec.tool(
                        "search",
                        "Find the passages that best match a query.",
                        "Start here when you do not know the exact text or file: ask in plain words, or give an identifier to get its definition first. Returns ranked passages with path and line range; read more around one with show. For an exact string or a regular expression, or for every occurrence, use grep."),
                Request.class,
                Search.Result.class);
    }

    @Override
    protected Search.Result handle(Request request, Session session) throws IOException {
        Search.Options options = new Search.Options(
                atLeast(1, "limit", request.limit, 10),
                atLeast(0, "offset", request.offset, 0),
                request.files,
                request.mode,
                request.explain,
                Set.of());
        return session.reading()
                .kbs(
                        request.kbPath,
                        request.all,
                        kbs -> Search.run(kbs, request.query, options, session.semantic(), session.deadline()));
    }

    @Override
    public void print(Search.Result result, Terminal out) {
        result.corrections()
                .forEach((typed, meant) -> out.line(
                        "No file has \"", typed, "\", so this searched for \"", Style.STRONG.of(meant), "\"."));
        boolean severalKbs = result.hits().stream().map(Hit::kb).distinct().count() > 1;
        for (Hit hit : result.hits()) {
            String about = Stream.of(
                            hit.place(), hit.symbol() == null ? hit.heading() : hit.kind() + " " + hit.symbol())
                    .filter(Objects::nonNull)
                    .map(part -> "  " + part)
                    .collect(Collectors.joining());
            out.line(
                    Style.PATH.of((severalKbs ? hit.kb() + "/" : "") + new Address(hit.path(), hit.member()) + ":"
                            + hit.line()),
                    Style.STRONG.of(about),
                    Style.BAD.of(hit.stale() ? "  (stale: changed since it was indexed)" : ""));
            printSnippet(hit, out);
            if (hit.explain() != null)
                out.line(Style.FAINT.of("        score " + hit.score() + " from " + hit.explain()));
            out.line();
        }
        out.line(Style.FAINT.of(
                result.total() == 0
                        ? "No hits."
                        : result.hits().size() + " of " + Terminal.count(result.total(), "hit") + "."));
    }

    private static void printSnippet(Hit hit, Terminal out) {
        int number = hit.line();
        int start = 0;
        for (String line : hit.snippet().split("\n", -1)) {
            String gutter = Integer.toString(number++);
            List<Object> parts = new ArrayList<>(List.of(Style.FAINT.of(
                    " ".repeat(Math.max(0, 6 - gutter.length())) + gutter + "  ")));
            int at = start;
            int end = start + line.length();
            for (Hit.Range range : hit.highlights()) {
                if (range.start() < at || range.end() > end) continue;
                parts.add(hit.snippet().substring(at, range.start()));
                parts.add(Style.MATCH.of(hit.snippet().substring(range.start(), range.end())));
                at = range.end();
            }
            parts.add(hit.snippet().substring(at, end));
            out.line(parts.toArray());
            start = end + 1;
        }
    }

    @Override
    public List<String> warnings(Search.Result result) {
        return result.warnings();
    }
}
