package dev.coppice.scan;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The ignore files in force in one directory, nearest first.
 *
 * @param ignoredAbove git's rule for a directory at or above this one, which is entered only for the files that git tracks
 */
record IgnoreFiles(
        List<PatternList> own,
        List<PatternList> git,
        List<ObsidianFilter> obsidian,
        @Nullable GitCheckout checkout,
        @Nullable Rule ignoredAbove) {
    static final IgnoreFiles NONE = new IgnoreFiles(List.of(), List.of(), List.of(), null, null);
    private static final int MAX_BYTES = 1 << 20;

    /** Adds the files of a directory, given the names in it. A nested repository starts afresh, as it does for git. */
    IgnoreFiles enter(Path directory, int depth, Predicate<String> holds, boolean useGit, Consumer<String> warnings) {
        List<PatternList> gitLists = git;
        GitCheckout nearest = checkout;
        Rule above = ignoredAbove;
        if (useGit && holds.test(".git")) {
            nearest = new GitCheckout(directory, depth, warnings);
            above = null;
            Path exclude = nearest.excludeFile();
            gitLists = Files.exists(exclude) ? prepend(exclude, depth, List.of(), warnings) : List.of();
        }
        if (useGit && holds.test(".gitignore"))
            gitLists = prepend(directory.resolve(".gitignore"), depth, gitLists, warnings);
        List<PatternList> ownLists =
                holds.test(".coppiceignore") ? prepend(directory.resolve(".coppiceignore"), depth, own, warnings) : own;
        List<ObsidianFilter> filters = obsidian;
        if (holds.test(".obsidian")) {
            Path file = directory.resolve(".obsidian/app.json");
            if (Files.exists(file))
                filters = read(file, warnings)
                        .map(json -> ObsidianFilter.parse(json, file, depth, warnings))
                        .orElse(List.of());
        }
        return new IgnoreFiles(ownLists, gitLists, filters, nearest, above);
    }

    /** What holds below a directory that is not excluded. */
    IgnoreFiles below(String[] steps) {
        Rule rule = checkout == null || firstMatch(own, steps, true) != null ? null : gitRule(steps, true);
        return Objects.equals(rule, ignoredAbove) ? this : new IgnoreFiles(own, git, obsidian, checkout, rule);
    }

    private @Nullable Rule gitRule(String[] steps, boolean isDirectory) {
        if (ignoredAbove != null) return ignoredAbove;
        PatternList.Line line = firstMatch(git, steps, isDirectory);
        return line == null || line.negated() ? null : line.rule();
    }

    /** A .coppiceignore has the last word, so it can bring back what git ignores. */
    @Nullable
    Rule excluding(String[] steps, boolean isDirectory) {
        PatternList.Line line = firstMatch(own, steps, isDirectory);
        if (line != null) return line.negated() ? null : line.rule();
        Rule byGit = gitRule(steps, isDirectory);
        if (byGit != null && (checkout == null || !checkout.tracks(steps, isDirectory))) return byGit;
        for (ObsidianFilter filter : obsidian) {
            if (filter.excludes(steps, isDirectory)) return filter.rule();
        }
        return null;
    }

    private static PatternList.@Nullable Line firstMatch(List<PatternList> lists, String[] steps, boolean isDirectory) {
        for (PatternList list : lists) {
            PatternList.Line line = list.lastMatch(steps, steps.length, isDirectory);
            if (line != null) return line;
        }
        return null;
    }

    private static List<PatternList> prepend(Path file, int depth, List<PatternList> outer, Consumer<String> warnings) {
        List<PatternList> lists = new ArrayList<>(outer);
        read(file, warnings).ifPresent(text -> lists.addFirst(PatternList.parse(text, file, depth)));
        return lists;
    }

    private static Optional<String> read(Path file, Consumer<String> warnings) {
        try {
            return Optional.of(SavedText.readUntrusted(file, MAX_BYTES));
        } catch (IOException e) {
            warnings.accept("An ignore file is not applied: " + CoppiceException.describe(e) + ".");
            return Optional.empty();
        }
    }
}
