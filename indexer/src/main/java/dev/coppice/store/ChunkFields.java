package dev.coppice.store;

import dev.coppice.analysis.FieldValues;
import dev.coppice.analysis.Keys;
import dev.coppice.document.Chunk;
import dev.coppice.document.DocumentInfo;
import dev.coppice.document.Metadata;
import dev.coppice.document.Reference;
import dev.coppice.document.Role;
import dev.coppice.document.Symbol;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one chunk is indexed under, besides its text.
 *
 * @param flags its document's {@link Role#bit}s, with {@link #FIRST_OF_MEMBER}
 */
public record ChunkFields(Map<Field, String> words, Set<String> keys, int flags) {
    /** A file's own document begins with the file's first chunk, and needs no flag. */
    public static final int FIRST_OF_MEMBER = 0x80;

    private static final List<Field> FIELDS = List.of(Field.values());

    public static ChunkFields of(Chunk chunk, DocumentInfo document, boolean isFirst) {
        Map<Field, String> words = new EnumMap<>(Field.class);
        for (Field field : FIELDS) {
            String text = field.words == null || (field.level == Field.Level.DOCUMENT && !isFirst)
                    ? ""
                    : field.words.apply(chunk, document);
            if (!text.isEmpty()) words.put(field, text);
        }
        Set<String> keys = new HashSet<>();
        keys.add(Keys.kind(chunk.kind()));
        for (Symbol symbol : chunk.defined()) {
            for (String name : symbol.names()) keys.add(Keys.definition(symbol.weight(), name));
            keys.add(Keys.kind(symbol.kind()));
        }
        Set<String> used = new HashSet<>();
        for (Reference reference : chunk.references()) {
            if (!used.add(reference.name())) continue;
            for (String name : reference.names()) keys.add(Keys.reference(name));
        }
        if (!chunk.naturalLanguage().equals("en")) keys.add(Keys.naturalLanguage(chunk.naturalLanguage()));
        if (isFirst) addKeys(document, keys);
        return new ChunkFields(
                words, keys, document.roles() | (isFirst && chunk.member() != null ? FIRST_OF_MEMBER : 0));
    }

    private static void addKeys(DocumentInfo document, Set<String> keys) {
        keys.add(Keys.language(document.language()));
        for (Metadata.Link link : document.metadata().links()) keys.add(Keys.link(link.name()));
        for (String tag : document.metadata().tags()) {
            // A nested tag counts as each of the tags above it too.
            for (int end = tag.length(); end > 0; end = tag.lastIndexOf('/', end - 1))
                keys.add(Keys.tag(tag.substring(0, end)));
        }
        document.metadata().fields().forEach((field, values) -> {
            keys.add(Keys.field(field));
            for (String value : values) {
                for (String form : FieldValues.forms(value)) keys.add(Keys.field(field, form));
                FieldValues.sortable(value).ifPresent(sortable -> keys.add(Keys.ordered(field, sortable)));
            }
        });
    }
}
