package dev.coppice.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.FileRecord;
import dev.coppice.document.Metadata;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the file that a link leads to, as Obsidian, Logseq, Org and site generators do. */
final class LinkTargets {
    private static final List<String> NOTE_ENDINGS = List.of("", ".md", ".mdx", ".markdown", ".org");
    private static final List<String> ENDINGS = Stream.concat(
                    NOTE_ENDINGS.stream(), Stream.of("/index.md", "/_index.md", "/README.md"))
            .toList();
    /** Folders whose content a site generator serves from the site's root. */
    private static final List<String> SITE_ROOTS = List.of("", "content/", "static/", "public/");

    private static final Pattern URL = Pattern.compile("(?s)//.*|[A-Za-z][\\w+.-]*:.*");
    private static final Pattern JOURNAL = Pattern.compile("journals/(\\d{4})_(0[1-9]|1[0-2])_(\\d\\d)\\.(?:md|org)");

    private final SortedMap<String, FileRecord> files;
    private final Map<String, List<String>> byName = new HashMap<>();
    private final Map<String, String> byAlias = new HashMap<>();

    LinkTargets(SortedMap<String, FileRecord> files, Map<String, Metadata> notes) {
        this.files = files;
        notes.forEach((path, note) -> note.aliases().forEach(alias -> byAlias.putIfAbsent(fold(alias), path)));
        for (String path : files.keySet()) {
            byName.computeIfAbsent(fold(nameOf(path)), _ -> new ArrayList<>()).add(path);
            if (path.startsWith("pages/") || path.startsWith("journals/"))
                byAlias.putIfAbsent(fold(logseqTitle(path)), path);
        }
    }

    /** Logseq escapes a page's title in its file name, and calls a journal by its date. */
    private static String logseqTitle(String path) {
        Matcher journal = JOURNAL.matcher(path);
        if (!journal.matches())
            return decode(nameOf(path).replaceFirst("\\.[^.]*$", "").replace("___", "/"));
        int day = Integer.parseInt(journal.group(3));
        String ordinal = day / 10 == 1 || day % 10 > 3
                ? "th"
                : List.of("th", "st", "nd", "rd").get(day % 10);
        return java.time.Month.of(Integer.parseInt(journal.group(2))).name().substring(0, 3) + " " + day + ordinal
                + ", " + journal.group(1);
    }

    static boolean isExternal(Metadata.Link link) {
        return !link.wiki() && URL.matcher(link.target()).matches();
    }

    /** The target without the place within it. */
    static String fileOf(Metadata.Link link) {
        String written =
                link.target().split(link.wiki() ? "[#^]" : "[#?]", -1)[0].strip();
        return link.wiki() ? written : decode(written);
    }

    /** The heading or block that the link names; empty if it names none. */
    static String anchorOf(Metadata.Link link) {
        int at = link.target().lastIndexOf('#');
        return at < 0
                ? ""
                : link.wiki()
                        ? link.target().substring(at + 1)
                        : decode(link.target().substring(at + 1));
    }

    /** Null for a link that is broken or external. A folder's path ends in a slash. */
    @Nullable
    String resolve(String source, Metadata.Link link) {
        if (isExternal(link)) return null;
        String target = fileOf(link);
        if (target.isEmpty()) return source;
        String folder = source.substring(0, source.lastIndexOf('/') + 1);
        for (String start : readings(folder, target, link.wiki())) {
            String base = normalize(start);
            if (base == null) continue;
            for (String ending : ENDINGS) {
                if (files.containsKey(base + ending)) return base + ending;
            }
            SortedMap<String, FileRecord> below = files.tailMap(base + "/");
            if (!link.wiki() && !below.isEmpty() && below.firstKey().startsWith(base + "/")) return base + "/";
        }
        // By name anywhere, in any letter case: the vault path, the nearest file, then the shortest path.
        return (link.wiki() || !target.contains("/") ? NOTE_ENDINGS : List.<String>of())
                .stream()
                        .flatMap(ending -> byName.getOrDefault(fold(nameOf(target + ending)), List.of()).stream()
                                .filter(path -> fold("/" + path).endsWith(fold("/" + target + ending))))
                        .min(Comparator.<String, Boolean>comparing(
                                        path -> !fold(path).startsWith(fold(target)))
                                .thenComparing(path -> !path.startsWith(folder))
                                .thenComparingInt(String::length))
                        .orElse(link.wiki() ? byAlias.get(fold(target)) : null);
    }

    /** The paths that a target may stand for, the likeliest first. */
    private static List<String> readings(String folder, String target, boolean isWiki) {
        if (!target.startsWith("/"))
            return isWiki && !target.startsWith(".")
                    ? List.of(target, folder + target)
                    : List.of(folder + target, target);
        List<String> readings = new ArrayList<>();
        int end = 0;
        do {
            for (String root : SITE_ROOTS) readings.add(folder.substring(0, end) + root + target);
            end = folder.indexOf('/', end) + 1;
        } while (end > 0);
        return readings;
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
            return java.net.URLDecoder.decode(target.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return target;
        }
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
