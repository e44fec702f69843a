package dev.coppice.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.FileRecord;
import dev.coppice.document.Metadata;
import dev.coppice.store.IndexView;
import java.io.IOException;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Resolves Markdown links and wikilinks against the files that the index knows, as Obsidian and site generators do. */
public final class Links {
    /**
     * One link.
     *
     * @param path the file at its other end; null for a broken link or an external one
     * @param line in the file where it is written
     * @param target as written
     */
    public record Link(@Nullable String path, int line, String target) {}

    /** A note's links. One to a URL is {@code external}, and is never followed. */
    public record Result(
            String path,
            List<Link> outgoing,
            List<Link> incoming,
            List<Link> broken,
            List<Link> external,
            List<String> warnings) {
        /** Without warnings. */
        public Result(String path, List<Link> outgoing, List<Link> incoming, List<Link> broken, List<Link> external) {
            this(path, outgoing, incoming, broken, external, List.of());
        }
    }

    private static final List<String> ENDINGS =
            List.of("", ".md", ".mdx", ".markdown", "/index.md", "/_index.md", "/README.md");

    private final SortedMap<String, FileRecord> files;
    private final Map<String, Metadata> notes;
    private final Map<String, List<String>> byName = new HashMap<>();
    private final Map<String, String> byAlias = new HashMap<>();

    public Links(IndexView view) throws IOException {
        files = view.files();
        notes = view.notes();
        for (String path : files.keySet())
            byName.computeIfAbsent(fold(nameOf(path)), _ -> new ArrayList<>()).add(path);
        notes.forEach((path, note) -> note.aliases().forEach(alias -> byAlias.putIfAbsent(fold(alias), path)));
    }

    public Result of(String path, List<String> warnings) {
        Result result =
                new Result(path, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), warnings);
        for (Metadata.Link link : notes.getOrDefault(path, Metadata.NONE).links()) {
            String resolved = resolve(path, link);
            if (!path.equals(resolved))
                (isExternal(link) ? result.external : resolved == null ? result.broken : result.outgoing)
                        .add(new Link(resolved, link.line(), link.target()));
        }
        notes.forEach((source, note) -> {
            for (Metadata.Link link : note.links()) {
                if (!source.equals(path) && path.equals(resolve(source, link)))
                    result.incoming.add(new Link(source, link.line(), link.target()));
            }
        });
        return result;
    }

    private static boolean isExternal(Metadata.Link link) {
        return !link.wiki()
                && (link.target().startsWith("//")
                        || (link.target().contains(":") && link.target().matches("(?s)[A-Za-z][\\w+.-]*:.*")));
    }

    private @Nullable String resolve(String source, Metadata.Link link) {
        if (isExternal(link)) return null;
        String written =
                link.target().split(link.wiki() ? "[#^]" : "[#?]", -1)[0].strip();
        if (written.isEmpty()) return source;
        String target = link.wiki() ? written : decode(written);
        String folder = source.substring(0, source.lastIndexOf('/') + 1);
        for (String start : target.startsWith("/") ? List.of(target) : List.of(folder + target, target)) {
            String base = normalize(start);
            for (String ending : base == null ? List.<String>of() : ENDINGS) {
                if (files.containsKey(base + ending)) return base + ending;
            }
            String below = base == null
                    ? null
                    : files.tailMap(base + "/").keySet().stream().findFirst().orElse(null);
            if (!link.wiki() && below != null && below.startsWith(base + "/")) return base + "/";
        }
        // By name anywhere, in any letter case: the nearest file first, then the one with the shortest path.
        return (link.wiki() || !target.contains("/") ? ENDINGS.subList(0, 4) : List.<String>of())
                .stream()
                        .flatMap(ending -> byName.getOrDefault(fold(nameOf(target + ending)), List.of()).stream()
                                .filter(path -> fold("/" + path).endsWith(fold("/" + target + ending))))
                        .min(Comparator.<String, Boolean>comparing(path -> !path.startsWith(folder))
                                .thenComparingInt(String::length))
                        .orElse(link.wiki() ? byAlias.get(fold(target)) : null);
    }

    /** Null if the path climbs out of the KB. */
    private static @Nullable String normalize(String path) {
        Deque<String> steps = new ArrayDeque<>();
        for (String step : path.split("/", -1)) {
            if (step.equals("..") && steps.pollLast() == null) return null;
            if (!step.isEmpty() && !step.equals(".") && !step.equals("..")) steps.add(step);
        }
        return String.join("/", steps);
    }

    private static String decode(String target) {
        try {
            return URLDecoder.decode(target.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return target;
        }
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
