package dev.coppice.command;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Settings;
import dev.coppice.ingest.Explanation;
import dev.coppice.json.Records;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Help;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import dev.coppice.search.OpenKb;
import dev.coppice.store.IndexView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code coppice explain}. */
final class ExplainCommand extends Command<ExplainCommand.Request, Explanation> {
    record Request(
            @Arg(value = Help.PATH, label = "<path>") String path,
            @Arg(value = Help.KB, label = "KB") @Nullable String kbPath) {}

    ExplainCommand() {
        super(
                Spec.scriptable("explain", "Say why a file is or is not in the index."),
                Request.class,
                Explanation.class);
    }

    @Override
    protected Explanation handle(Request request, Session session) throws IOException {
        Settings settings = session.kbs().settings(request.kbPath);
        Path kb = settings.existingKb();
        List<String> spellings = OpenKb.spellings(settings, request.path);
        if (spellings.isEmpty())
            throw CoppiceException.usage(
                    "not_in_kb",
                    request.path + " is outside the knowledge base " + kb + ".",
                    "Give a path inside it, or name another with --kb-path.");
        String path = spellings.stream()
                .filter(spelling -> Files.exists(kb.resolve(spelling), NOFOLLOW_LINKS))
                .findFirst()
                .orElse(spellings.getFirst());
        try (IndexView view = session.stores().of(settings).read().orElse(null)) {
            return Explanation.of(path, settings, session.installation(), view);
        }
    }

    @Override
    public void print(Explanation result, Terminal out) {
        out.line(
                Terminal.Style.PATH.of(result.path()),
                ": ",
                Records.label(result.state()),
                result.reason() == null ? "" : " (" + Records.label(result.reason()) + ")",
                ". ",
                result.detail());
        if (result.rule() != null)
            out.line("  rule: ", Terminal.Style.STRONG.of(result.rule()), "  from ", String.valueOf(result.source()));
    }
}
