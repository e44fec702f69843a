package dev.coppice.document;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a document says about itself, and where it links. */
public record Metadata(
        @Nullable String title,
        List<String> aliases,
        List<String> tags,
        Map<String, List<String>> fields,
        List<Link> links) {
    public static final Metadata NONE = titled(null);

    /** Begins an alias that is an Org id, and no name that anyone would search for. */
    public static final String ID = "id:";

    /** A link's target as written. */
    public record Link(String target, int line, boolean wiki) {
        /** The name of the file that it leads to, without its folder and its ending. */
        public String name() {
            String path = target.split("[#?^]", 2)[0];
            String name = path.substring(path.lastIndexOf('/') + 1).replace("%20", " ");
            return wiki || name.lastIndexOf('.') <= 0 ? name : name.substring(0, name.lastIndexOf('.'));
        }
    }

    public static Metadata titled(@Nullable String title) {
        return new Metadata(title, List.of(), List.of(), Map.of(), List.of());
    }
}
