package dev.coppice.store;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.analysis.Keys;
import dev.coppice.document.Chunk;
import dev.coppice.document.DocumentInfo;
import dev.coppice.document.Metadata;
import dev.coppice.document.Symbol;
import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schema: what a chunk can be found by. Both stores index, map and search by this table. */
@SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
public enum Field {
    TEXT("text", Level.CHUNK, true, null),
    /** The names that the chunk defines, or its own heading. */
    NAME("name", Level.CHUNK, true, (chunk, _) -> names(chunk)),
    /** The definition or the headings that it lies within. */
    CONTEXT("context", Level.CHUNK, false, (chunk, _) -> context(chunk)),
    /** The document's title, aliases and tags. */
    TITLE("title", Level.DOCUMENT, true, (_, document) -> title(document.metadata())),
    /** The file's or the member's name, without its extension. */
    FILE_NAME("stem", Level.DOCUMENT, true, (_, document) -> fileName(composed(document))),
    DIRECTORIES("directories", Level.DOCUMENT, true, (_, document) -> directories(composed(document))),
    /** Exact values, as {@link Keys} spells them. Every other field holds words. */
    KEY("key", Level.CHUNK, false, null);

    /** A field about a whole document is kept on its first chunk. */
    public enum Level {
        CHUNK,
        DOCUMENT
    }

    /** The fields in which a query's text is looked for. */
    public static final List<Field> SEARCHED =
            Stream.of(values()).filter(field -> field.isSearched).toList();

    public static final List<Field> NAMING =
            SEARCHED.stream().filter(field -> field.level == Level.DOCUMENT).toList();

    /** Its name in stored indexes, which must not change. */
    public final String stored;

    final Level level;
    final @Nullable BiFunction<Chunk, DocumentInfo, String> words;
    private final boolean isSearched;

    Field(String stored, Level level, boolean isSearched, @Nullable BiFunction<Chunk, DocumentInfo, String> words) {
        this.stored = stored;
        this.level = level;
        this.isSearched = isSearched;
        this.words = words;
    }

    private static String names(Chunk chunk) {
        StringBuilder names = new StringBuilder();
        for (Symbol symbol : chunk.defined()) names.append(symbol.name()).append(' ');
        return names.toString();
    }

    private static String context(Chunk chunk) {
        Set<String> context = new LinkedHashSet<>();
        for (Symbol symbol : chunk.defined()) {
            if (symbol.container() != null && chunk.heading() == null) context.add(symbol.container());
        }
        if (chunk.heading() != null) context.add(chunk.heading());
        if (chunk.defined().isEmpty() && chunk.symbol() != null) context.add(chunk.symbol());
        return String.join(" ", context);
    }

    private static String title(Metadata metadata) {
        return String.join(
                " . ",
                requireNonNullElse(metadata.title(), ""),
                metadata.aliases().stream()
                        .filter(alias -> !alias.startsWith(Metadata.ID))
                        .collect(Collectors.joining(" . ")),
                String.join(" . ", metadata.tags()));
    }

    /** A path is spelled as on disk, where macOS may have taken its accents apart. */
    private static String composed(DocumentInfo document) {
        return Normalizer.normalize(document.address().toString(), Normalizer.Form.NFC);
    }

    private static String fileName(String path) {
        int name = path.lastIndexOf('/') + 1;
        int extension = path.lastIndexOf('.');
        return path.substring(name, extension > name ? extension : path.length());
    }

    private static String directories(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
