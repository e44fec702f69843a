package dev.coppice.search;

import dev.coppice.document.Address;
import dev.coppice.document.Chunk;
import dev.coppice.document.FileRecord;
import dev.coppice.document.Symbol;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file in an index, or one of its members. */
public record IndexedDocument(
        OpenKb kb, FileRecord file, @Nullable String member) {
    /** Shows each of its chunks in order, and returns its language. */
    public String readChunks(Consumer<Chunk> visitor) throws IOException {
        AtomicReference<@Nullable String> language = new AtomicReference<>();
        kb.view().readChunks(file.path(), chunk -> {
            if (!Objects.equals(chunk.memberName(), member)) return language.get() == null;
            language.set(
                    chunk.member() == null ? file.language() : chunk.member().language());
            visitor.accept(chunk);
            return true;
        });
        return Optional.ofNullable(language.get())
                .orElseThrow(() -> kb.notFound(new Address(file.path(), member).toString()));
    }

    public List<Symbol> symbols() throws IOException {
        List<Symbol> symbols = new ArrayList<>();
        readChunks(chunk -> symbols.addAll(chunk.defined()));
        return symbols;
    }

    public boolean isStale() {
        return kb.isStale(file);
    }

    /** Why what the index holds of it may be out of date. */
    public List<String> warnings(boolean isStale) {
        return Stream.concat(
                        kb.warnings().stream(),
                        isStale ? Stream.of(file.path() + " has changed since it was indexed.") : Stream.empty())
                .toList();
    }
}
