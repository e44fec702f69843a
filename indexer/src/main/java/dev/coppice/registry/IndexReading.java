package dev.coppice.registry;

import static java.util.Objects.requireNonNull;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Settings;
import dev.coppice.search.IndexedDocument;
import dev.coppice.search.OpenKb;
import dev.coppice.store.IndexView;
import dev.coppice.store.RunRecord;
import dev.coppice.store.Store;
import dev.coppice.store.lucene.LuceneStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the indexes that a request means for as long as it reads them, and words what goes wrong meanwhile. */
public record IndexReading(KbSelection selection, Stores stores, Console console) {
    /** Work on something that is open. */
    public interface Work<S, T> {
        T on(S subject) throws IOException;
    }

    /** Of several KBs, those that have no index yet are passed over with a warning. */
    public <T> T kbs(List<String> kbs, boolean all, Work<List<OpenKb>, T> work) throws IOException {
        List<OpenKb> open = new ArrayList<>();
        Store store = null;
        try {
            for (String kb : selection.select(kbs, all)) {
                Settings settings = selection.settings(kb);
                if (open.stream().anyMatch(other -> other.settings().kb().equals(settings.kb()))) continue;
                store = stores.of(settings);
                RunRecord run = store.runs().lastRun().orElse(null);
                IndexView view = store.read().orElse(null);
                if (view == null && run != null && run.outcome() == RunRecord.Outcome.RUNNING)
                    view = LuceneStore.emptyView();
                if (view != null) open.add(new OpenKb(settings, store, view, warnings(settings.kb(), run)));
                else if (!kbs.isEmpty()) throw notIndexed(settings, store);
                else if (all) console.warn(store.home().errors().missing().getMessage());
            }
            if (open.isEmpty()) throw requireNonNull(store).home().errors().missing();
            return work.on(open);
        } catch (IOException
                | UncheckedIOException
                | IndexOutOfBoundsException
                | IllegalStateException
                | IllegalArgumentException
                | NegativeArraySizeException e) {
            throw store == null ? CoppiceException.from(e) : diagnose(open, store, e);
        } finally {
            for (OpenKb kb : open) kb.close();
        }
    }

    /** Reads from whichever of the default KBs holds the file. */
    public <T> T document(@Nullable String kb, String path, Work<IndexedDocument, T> work) throws IOException {
        return kbs(kb == null ? List.of() : List.of(kb), false, open -> {
            for (OpenKb each : open) {
                Optional<IndexedDocument> found = each.find(path);
                if (found.isPresent()) return work.on(found.get());
            }
            throw open.getLast().notFound(path);
        });
    }

    /** Why the index may be partial or behind, going by its last run. */
    public static List<String> warnings(Path kb, @Nullable RunRecord run) {
        if (run == null || run.succeeded()) return List.of();
        String state = "The index of " + kb + (run.lastSuccess() == null ? " is partial" : " may be behind");
        return List.of(
                run.outcome() == RunRecord.Outcome.RUNNING
                        ? state + ": it is being indexed. Ask again shortly."
                        : state + ": its last run did not finish. " + run.message());
    }

    public static CoppiceException notIndexed(Settings settings, Store store) {
        settings.existingKb();
        return store.home().errors().missing();
    }

    /** Damage inside a file shows as any kind of failure, so the checksums are asked. */
    private static CoppiceException diagnose(List<OpenKb> open, Store last, Exception failure) {
        for (OpenKb kb : open) {
            try {
                kb.view().verify();
            } catch (IOException e) {
                return kb.store().home().errors().explain(e);
            }
        }
        return last.home().errors().explain(failure);
    }
}
