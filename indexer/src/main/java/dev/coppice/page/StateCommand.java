package dev.coppice.page;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Settings;
import dev.coppice.registry.Arg;
import dev.coppice.registry.BackgroundIndexer;
import dev.coppice.registry.Session;
import dev.coppice.store.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the page polls, to learn that an index or the open file has changed. */
final class StateCommand extends PageCommand<StateCommand.Request, StateCommand.Result> {
    record Request(
            @Arg("") @Nullable String kbPath,
            @Arg("") @Nullable String path) {}

    /** {@code run} differs whenever the index may. */
    record Kb(String path, @Nullable String name, String run, boolean partial, BackgroundIndexer.Progress progress) {}

    /** {@code file} differs whenever what is to be shown of the open file does. */
    record Result(List<Kb> kbs, List<String> notes, String file) {}

    private final BackgroundIndexer indexer;

    StateCommand(BackgroundIndexer indexer) {
        super("state", Request.class, Result.class);
        this.indexer = indexer;
    }

    @Override
    protected Result handle(Request request, Session session) throws IOException {
        List<Kb> kbs = new ArrayList<>();
        for (Path kb : session.kbs().known()) {
            Settings settings = session.kbs().settings(kb.toString());
            RunRecord run = session.stores().of(settings).runs().lastRun().orElse(null);
            kbs.add(new Kb(
                    kb.toString(),
                    settings.kbName().orElse(null),
                    run == null ? "" : run.started() + run.outcome(),
                    run == null || run.lastSuccess() == null,
                    indexer.progressOf(kb)));
        }
        return new Result(
                kbs, indexer.notes(), request.path == null ? "" : versionOf(request.kbPath, request.path, session));
    }

    private static String versionOf(@Nullable String kb, String path, Session session) throws IOException {
        try {
            return session.reading()
                    .document(kb, path, document -> document.file().hash() + document.isStale());
        } catch (CoppiceException e) {
            return e.code();
        }
    }
}
