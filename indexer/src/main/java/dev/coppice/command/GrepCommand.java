package dev.coppice.command;

import dev.coppice.document.Address;
import dev.coppice.query.Condition;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Help;
import dev.coppice.registry.RequestBuilder;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import dev.coppice.search.Grep;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code coppice grep}. */
public final class GrepCommand extends Command<GrepCommand.Request, Grep.Result> {
    private static final int DEFAULT_LIMIT = 1000;

    /** What to look for. */
    public record Request(
            @Arg(value = "A regular expression, as ripgrep takes them.", label = "<pattern>")
            String pattern,

            @Arg(value = Help.KBS, label = "KB") List<String> kbPath,
            @Arg(Help.ALL) boolean all,

            @Arg(value = "Take the pattern literally.", alias = "-F")
            boolean fixedStrings,

            @Arg(value = "Ignore letter case.", alias = "-i")
            boolean ignoreCase,

            @Arg(value = "Only in files whose path holds this text, or matches this glob.", label = "PATTERN") @Nullable
            String path,

            @Arg(value = "How many lines to give; 1000 by default, and 0 for all.", label = "N", alias = "-n") @Nullable
            Integer limit,

            @Arg(value = Help.OFFSET, label = "N") @Nullable Integer offset) {
        /** The lines that match a regular expression. */
        public static Request of(String pattern) {
            return builder(pattern).build();
        }

        public static Builder builder(String pattern) {
            return new Builder().pattern(pattern);
        }

        /** Sets the request's components by name. */
        public static final class Builder extends RequestBuilder<Request, Builder> {
            private Builder() {
                super(Request.class);
            }

            public Builder pattern(String pattern) {
                return set("pattern", pattern);
            }

            public Builder fixedStrings(boolean fixedStrings) {
                return set("fixed_strings", fixedStrings);
            }

            public Builder ignoreCase(boolean ignoreCase) {
                return set("ignore_case", ignoreCase);
            }

            public Builder path(String path) {
                return set("path", path);
            }

            public Builder limit(int limit) {
                return set("limit", limit);
            }

            public Builder offset(int offset) {
                return set("offset", offset);
            }
        }
    }

    public GrepCommand() {
        super(
                Spec.tool(
                        "grep",
                        "Find the lines that match a string or a regular expression.",
                        "Use for an exact string, punctuation included, or a regular expression, and when you need every occurrence rather than the best ones. It looks inside PDFs and Office files too. For a question or a concept, use search."),
                Request.class,
                Grep.Result.class);
    }

    @Override
    protected Grep.Result handle(Request request, Session session) throws IOException {
        int limit = atLeast(0, "limit", request.limit, DEFAULT_LIMIT);
        Grep grep = new Grep(
                request.pattern,
                request.fixedStrings,
                request.ignoreCase,
                limit == 0 ? Integer.MAX_VALUE : limit,
                atLeast(0, "offset", request.offset, 0),
                session.deadline());
        Predicate<Address> inPath = request.path == null ? _ -> true : new Condition.InPath(request.path).test();
        return session.reading().kbs(request.kbPath, request.all, kbs -> grep.run(kbs, inPath));
    }

    @Override
    public void print(Grep.Result result, Terminal out) {
        for (Grep.Match match : result.matches())
            out.line(
                    Terminal.Style.PATH.of(
                            (match.kb() == null ? "" : match.kb() + "/") + new Address(match.path(), match.member())),
                    ":",
                    match.line(),
                    ":",
                    match.text());
    }

    @Override
    public List<String> warnings(Grep.Result result) {
        return Stream.concat(
                        result.warnings().stream(),
                        result.truncated()
                                ? Stream.of("There may be more matches; --limit 0 lifts the limit on their number.")
                                : Stream.empty())
                .toList();
    }
}
