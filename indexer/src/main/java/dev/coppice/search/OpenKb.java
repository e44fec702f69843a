package dev.coppice.search;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.RealPath;
import dev.coppice.config.Settings;
import dev.coppice.document.Address;
import dev.coppice.document.FileRecord;
import dev.coppice.ingest.Route;
import dev.coppice.scan.Entry;
import dev.coppice.scan.Found;
import dev.coppice.scan.KbFiles;
import dev.coppice.store.IndexView;
import dev.coppice.store.Store;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A KB and a view of its index.
 *
 * @param warnings why the index may be partial or behind
 */
public record OpenKb(Settings settings, Store store, IndexView view, List<String> warnings) implements Closeable {
    private static final int MAX_REHASHED_BYTES = 16 << 20;

    /** Finds a file or a member by a path relative to the KB, to the working directory, or in full. */
    public Optional<IndexedDocument> find(String written) throws IOException {
        // A folder's name may end in an exclamation mark, so the longest path that is a file's counts.
        for (int end = written.length(); end >= 0; end = written.lastIndexOf(Address.SEPARATOR, end - 1)) {
            for (String path : spellings(settings, written.substring(0, end))) {
                FileRecord file = view.file(path).orElse(null);
                boolean isMember = end < written.length();
                if (file != null && isMember && Route.isOutdated(file))
                    throw store.home().errors().outdated("the members of " + path);
                if (file == null || !file.isSearchable()) continue;
                return Optional.of(new IndexedDocument(
                        this, file, isMember ? written.substring(end + Address.SEPARATOR.length()) : null));
            }
        }
        return Optional.empty();
    }

    public CoppiceException notFound(String written) {
        return CoppiceException.usage(
                "not_in_index",
                written + " is not in the index of " + settings.kb() + ".",
                "Paths are relative to the knowledge base. `coppice explain` says why a file is left out.");
    }

    /** What a written path could mean within the KB, the likeliest first. */
    public static List<String> spellings(Settings settings, String written) {
        Path kb = settings.kb();
        Path fromHere = settings.environment().resolve(written).normalize();
        Path linksResolved = fromHere.getParent() == null
                ? fromHere
                : RealPath.of(fromHere.getParent()).resolve(fromHere.getFileName());
        return Stream.of(kb.resolve(written).normalize(), fromHere, linksResolved)
                .filter(path -> path.startsWith(kb))
                .map(path -> kb.relativize(path).toString().replace(File.separatorChar, '/'))
                .flatMap(path -> Stream.of(
                        path,
                        Normalizer.normalize(path, Normalizer.Form.NFC),
                        Normalizer.normalize(path, Normalizer.Form.NFD)))
                .distinct()
                .toList();
    }

    /** Whether the file has changed since it was indexed. One that was only touched has not. */
    public boolean isStale(FileRecord record) {
        try {
            Path real = settings.kb().resolve(record.path()).toRealPath();
            Entry entry = Entry.at(real);
            if (entry.stat().matches(record.stat()) && !record.unsettled()) return false;
            if (entry.type() != Entry.Type.FILE
                    || entry.stat().size() != record.stat().size()) return true;
            if (entry.stat().size() > MAX_REHASHED_BYTES || record.hash().isEmpty() || !real.startsWith(settings.kb()))
                return !entry.stat().matches(record.stat());
            return !KbFiles.hash(new Found.Wanted(record.path(), entry.stat(), settings.kb(), real))
                    .equals(record.hash());
        } catch (AccessDeniedException e) {
            // Someone who may search the index but not read the KB cannot be told.
            return false;
        } catch (IOException e) {
            // Nor can a machine that searches a cluster and has no copy of the KB.
            return !store.isShared() || Files.isDirectory(settings.kb());
        }
    }

    @Override
    public void close() throws IOException {
        view.close();
    }
}
