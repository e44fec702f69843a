package dev.coppice.command;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.plugin.GrammarSource;
import dev.coppice.registry.Command;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import dev.coppice.store.Store;
import dev.coppice.store.lucene.LuceneStore;

/** {@code coppice version}, which is also {@code coppice --version}. */
public final class VersionCommand extends Command<ListCommand.Request, VersionCommand.Result> {
    /** The versions that matter for compatibility. */
    public record Result(String version, String lucene, String treeSitterAbi, int indexFormat) {}

    VersionCommand() {
        super(
                Spec.scriptable(
                        "version", "Print the versions of coppice, Lucene, the tree-sitter ABI and the index format."),
                ListCommand.Request.class,
                Result.class);
    }

    public static String version() {
        return requireNonNullElse(VersionCommand.class.getPackage().getImplementationVersion(), "unreleased");
    }

    @Override
    protected Result handle(ListCommand.Request request, Session session) {
        return new Result(
                version(),
                LuceneStore.luceneVersion(),
                GrammarSource.OLDEST_ABI + "-" + GrammarSource.NEWEST_ABI,
                Store.FORMAT);
    }

    @Override
    public void print(Result result, Terminal out) {
        out.line(
                "coppice ",
                result.version,
                " (Lucene ",
                result.lucene,
                ", tree-sitter ABI ",
                result.treeSitterAbi,
                ", index format ",
                result.indexFormat,
                ")");
    }
}
