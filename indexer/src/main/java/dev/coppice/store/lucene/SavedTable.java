package dev.coppice.store.lucene;

import dev.coppice.files.SafeFiles;
import dev.coppice.store.ChunkTable;
import dev.coppice.store.IndexHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.StandardDirectoryReader;

/** The file that keeps the {@link ChunkTable} of a run's last commit. It is a cache: any other commit is scanned. */
record SavedTable(IndexHome home) {
    private Path file() {
        return home.directory().resolve("chunk-table");
    }

    ChunkTable of(DirectoryReader commit) throws IOException {
        Optional<ChunkTable> saved = Files.isReadable(file())
                ? ChunkTable.fromBytes(Files.readAllBytes(file()), idOf(commit))
                : Optional.empty();
        return saved.isPresent() ? saved.get() : ChunkTable.scan(commit);
    }

    void save(DirectoryReader commit) throws IOException {
        SafeFiles.replace(file(), ChunkTable.scan(commit).toBytes(idOf(commit)));
        home.applyPermissions();
    }

    private static byte[] idOf(DirectoryReader commit) {
        return ((StandardDirectoryReader) commit).getSegmentInfos().getId();
    }
}
