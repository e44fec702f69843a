package dev.coppice.command;

import dev.coppice.document.Address;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Help;
import dev.coppice.registry.RequestBuilder;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import dev.coppice.search.Links;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code coppice links}. */
public final class LinksCommand extends Command<LinksCommand.Request, Links.Result> {
    /** Which note. */
    public record Request(
            @Arg(value = Help.PATH, label = "<path>") String path,
            @Arg(value = Help.KB, label = "KB") @Nullable String kbPath) {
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
        }
    }

    public LinksCommand() {
        super(
                Spec.tool(
                        "links",
                        "List a note's links, backlinks and broken links.",
                        "Use to find the notes related to one that you have: what it links to, and what links to it. Covers Markdown links and wikilinks."),
                Request.class,
                Links.Result.class);
    }

    @Override
    protected Links.Result handle(Request request, Session session) throws IOException {
        return session.reading()
                .document(
                        request.kbPath,
                        request.path,
                        document -> new Links(document.kb().view())
                                .of(
                                        new Address(document.file().path(), document.member()).toString(),
                                        document.warnings(document.isStale())));
    }

    @Override
    public void print(Links.Result result, Terminal out) {
        result.outgoing()
                .forEach(link -> out.line(
                        "to       ",
                        Terminal.Style.PATH.of(out.path(null, String.valueOf(link.path()), null)),
                        " (line ",
                        link.line(),
                        ")"));
        result.incoming()
                .forEach(link -> out.line(
                        "from     ",
                        Terminal.Style.PATH.of(out.path(null, String.valueOf(link.path()), null) + ":" + link.line())));
        result.broken()
                .forEach(link ->
                        out.line(Terminal.Style.BAD.of("broken   "), link.target(), " (line ", link.line(), ")"));
        result.external().forEach(link -> out.line("external ", link.target(), " (line ", link.line(), ")"));
        if (Stream.of(result.outgoing(), result.incoming(), result.broken(), result.external())
                .allMatch(List::isEmpty)) out.line(result.path(), " has no links or backlinks.");
    }

    @Override
    public List<String> warnings(Links.Result result) {
        return result.warnings();
    }
}
