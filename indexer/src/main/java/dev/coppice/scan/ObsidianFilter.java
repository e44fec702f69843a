package dev.coppice.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.coppice.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One entry of an Obsidian vault's "Excluded files": the start of a path, or a /regular expression/. */
record ObsidianFilter(Predicate<String> matches, int depth, Rule rule) {
    private static final int MAX_STEPS = 100_000;

    /** Choices between empty matches multiply without a look at the text, so no meter would stop very many. */
    private static final int MAX_CHOICES = 16;

    static List<ObsidianFilter> parse(String json, Path file, int depth, Consumer<String> warnings) {
        List<ObsidianFilter> filters = new ArrayList<>();
        try {
            for (Object entry : Json.listAt(Json.parseObject(json), "userIgnoreFilters")) {
                if (!(entry instanceof String filter) || filter.isBlank()) continue;
                boolean isRegex = filter.length() > 2 && filter.startsWith("/") && filter.endsWith("/");
                String regex = isRegex ? filter.substring(1, filter.length() - 1) : "^" + Pattern.quote(filter);
                try {
                    filters.add(new ObsidianFilter(
                            compile(
                                    regex,
                                    () -> warnings.accept(
                                            file + ": the filter " + filter
                                                    + " takes too long, so every path that it has not judged is left out. Simplify it.")),
                            depth,
                            new Rule(filter, "userIgnoreFilters in " + file)));
                } catch (PatternSyntaxException e) {
                    warnings.accept(file + ": the filter " + filter + " is not applied (" + e.getDescription() + ").");
                }
            }
        } catch (Json.MalformedException e) {
            warnings.accept(file + ": its excluded files are not applied (" + e.getMessage() + ").");
        }
        return filters;
    }

    /** Look-around needs an engine that backtracks, which gets a bounded number of steps. */
    private static Predicate<String> compile(String regex, Runnable whenExhausted) {
        try {
            Pattern linear = LinearRegex.compile(regex, true);
            return path -> linear.matcher(path).find();
        } catch (PatternSyntaxException unsupported) {
            java.util.regex.Pattern backtracking;
            try {
                if (regex.replaceAll("\\\\.|\\(\\?", "")
                                        .chars()
                                        .filter(c -> "|?*{".indexOf(c) >= 0)
                                        .count()
                                > MAX_CHOICES
                        || regex.matches("(?s).*\\)\\{.*")
                        || !regex.matches("(?s).*(\\(\\?<?[=!]|\\\\[1-9]).*")) throw unsupported;
                backtracking = java.util.regex.Pattern.compile(
                        regex, java.util.regex.Pattern.CASE_INSENSITIVE | java.util.regex.Pattern.UNICODE_CASE);
            } catch (java.util.regex.PatternSyntaxException e) {
                throw unsupported;
            }
            AtomicBoolean exhausted = new AtomicBoolean();
            return path -> {
                try {
                    return exhausted.get()
                            || backtracking
                                    .matcher(new MeteredText(path, MAX_STEPS, () -> {}))
                                    .find();
                } catch (MeteredText.ExhaustedException | StackOverflowError e) {
                    exhausted.set(true);
                    whenExhausted.run();
                    return true;
                }
            };
        }
    }

    boolean excludes(String[] steps, boolean isDirectory) {
        String bytes = String.join("/", Arrays.asList(steps).subList(depth, steps.length)) + (isDirectory ? "/" : "");
        return matches.test(new String(bytes.getBytes(ISO_8859_1), UTF_8));
    }
}
