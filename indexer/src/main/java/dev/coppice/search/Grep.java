package dev.coppice.search;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Units;
import dev.coppice.document.Address;
import dev.coppice.document.FileRecord;
import dev.coppice.json.OmitEmpty;
import dev.coppice.query.Deadline;
import dev.coppice.store.IndexView;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds lines in the indexed text, in the order of their paths. */
public final class Grep {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(25);
    private static final int SHORTEST_FRAGMENT = 3;
    private static final int TELLING_FRAGMENT = 12;
    private static final int MAX_LINE_CHARS = 4000;

    /** A line; one longer than 4,000 characters is shown around its first match. */
    public record Match(
            String path,
            int line,
            String text,
            @OmitEmpty @Nullable Integer page,
            @OmitEmpty @Nullable String kb,
            @OmitEmpty @Nullable String member) {
        /** A line of a file's own text. */
        public Match(String path, int line, String text, @Nullable Integer page, @Nullable String kb) {
            this(path, line, text, page, kb, null);
        }
    }

    /** The lines found, and whether there may be more. */
    public record Result(List<Match> matches, boolean truncated, List<String> warnings) {}

    private final LinePattern pattern;
    private final int limit;
    private final Deadline deadline;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<String> changed = new ArrayList<>();
    private final List<Match> matches = new ArrayList<>();

    private int toSkip;

    public Grep(String written, boolean fixed, boolean ignoreCase, int limit, int offset, Deadline caller) {
        this.pattern = new LinePattern(written, fixed, ignoreCase);
        this.limit = limit;
        this.toSkip = offset;
        this.deadline = new Deadline(TIME_LIMIT, () -> {
            caller.check();
            return false;
        });
    }

    /** When time is up, it gives the lines that it has found. */
    public Result run(List<OpenKb> kbs, Predicate<Address> inPath) throws IOException {
        boolean cutOff = false;
        try {
            for (OpenKb kb : kbs)
                search(kb, inPath, kbs.size() > 1 ? kb.settings().kb().toString() : null);
        } catch (CoppiceException e) {
            if (!e.code().equals("timeout")) throw e;
            cutOff = true;
            warnings.add("The search was cut off after " + Units.formatDuration(TIME_LIMIT)
                    + ". Simplify the pattern, or narrow it with --path.");
        }
        if (!changed.isEmpty())
            warnings.add(changed.getFirst()
                    + (changed.size() == 1
                            ? " has changed since it was"
                            : " and " + (changed.size() - 1) + " more have changed since they were")
                    + " indexed.");
        return new Result(
                List.copyOf(matches.subList(0, Math.min(limit, matches.size()))),
                cutOff || matches.size() > limit,
                List.copyOf(warnings));
    }

    private void search(OpenKb kb, Predicate<Address> inPath, @Nullable String label) throws IOException {
        warnings.addAll(kb.warnings());
        Predicate<String> mayMatch = candidates(kb.view());
        for (FileRecord file : kb.view().files().values()) {
            if (matches.size() > limit) return;
            if (!file.isSearchable() || !mayMatch.test(file.path())) continue;
            int before = matches.size();
            deadline.check();
            if (inPath.test(Address.of(file.path())) || file.members().count() > 0)
                search(kb.view(), file.path(), inPath, label);
            if (matches.size() > before && kb.isStale(file)) changed.add(file.path());
        }
    }

    private Predicate<String> candidates(IndexView view) throws IOException {
        Predicate<String> any = _ -> false;
        for (List<RequiredLiterals.Literal> alternative : pattern.literals) {
            List<String> fragments = alternative.stream()
                    .flatMap(literal ->
                            Stream.of(literal.text().toLowerCase(Locale.ROOT).split("[^a-z0-9_]+", -1)))
                    .map(word -> word.replace("_", ""))
                    .filter(fragment -> fragment.length() >= SHORTEST_FRAGMENT)
                    .sorted(Comparator.comparingInt(fragment -> -fragment.length()))
                    .limit(2)
                    .toList();
            if (fragments.isEmpty() || pattern.literals.size() > 8) return _ -> true;
            // Each fragment costs a pass over all the words.
            any = any.or(view.mayContain(
                    fragments.getFirst().length() >= TELLING_FRAGMENT ? fragments.subList(0, 1) : fragments));
        }
        return any;
    }

    private void search(IndexView view, String path, Predicate<Address> inPath, @Nullable String kb)
            throws IOException {
        Lines lines = new Lines(line -> {
            if (matches.size() <= limit) consider(path, line, kb);
        });
        view.readChunks(path, chunk -> {
            if (!inPath.test(new Address(path, chunk.memberName()))) return true;
            deadline.check();
            String text = chunk.text();
            if (chunk.source() != null || !lines.isBetweenLines() || !text.endsWith("\n") || pattern.mayMatch(text))
                lines.add(chunk);
            return matches.size() <= limit;
        });
        lines.finish();
    }

    /** A page's line matches as it is written, or else as it is seen. */
    private void consider(String path, Lines.Line line, @Nullable String kb) {
        String text = line.source() != null && (line.text().isEmpty() || pattern.find(line.source(), deadline) >= 0)
                ? line.source()
                : line.text();
        int at = pattern.find(text, deadline);
        if (at < 0 || toSkip-- > 0) return;
        if (text.length() > MAX_LINE_CHARS) {
            int from = Math.max(0, at - MAX_LINE_CHARS / 8);
            int to = Math.min(text.length(), from + MAX_LINE_CHARS);
            text = (from > 0 ? "…" : "") + text.substring(from, to) + (to < text.length() ? "…" : "");
        }
        matches.add(new Match(
                path, line.number(), text, line.chunk().page(), kb, line.chunk().memberName()));
    }
}
