package dev.coppice.query;

import dev.coppice.analysis.FieldValues;
import dev.coppice.analysis.Keys;
import dev.coppice.config.Units;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the built-in filters. */
public final class Filters {
    private static final Set<String> NAMES =
            Set.of("path", "lang", "tag", "kind", "sym", "modified", "after", "before");
    private static final Map<String, String> LANGUAGE_ALIASES = Map.of(
            "js",
            "javascript",
            "ts",
            "typescript",
            "py",
            "python",
            "c++",
            "cpp",
            "c#",
            "csharp",
            "md",
            "markdown",
            "sh",
            "bash",
            "rb",
            "ruby",
            "rs",
            "rust",
            "golang",
            "go");
    private static final int MAX_VALUES = 100;

    private Filters() {}

    static boolean isBuiltIn(String name) {
        return NAMES.contains(name);
    }

    /** A language's id, for any of the names that people give it. */
    public static String language(String written) {
        String name = written.strip().toLowerCase(Locale.ROOT);
        return LANGUAGE_ALIASES.getOrDefault(name, name);
    }

    /** What a request's own {@code path} and {@code lang} ask for. */
    public static Condition within(@Nullable String path, @Nullable String languages) {
        List<Condition> all = new ArrayList<>();
        if (path != null) all.add(new Condition.InPath(path));
        if (languages != null) all.add(anyKey(languages, each -> List.of(Keys.language(language(each)))));
        return new Condition.All(all);
    }

    /** Null if the value cannot be read. */
    static @Nullable Condition parse(String name, String value, Supplier<Clock> clock) {
        return switch (name) {
            case "path" -> new Condition.InPath(value);
            case "lang" -> anyKey(value, language -> List.of(Keys.language(language(language))));
            case "tag" -> anyKey(value, tag -> List.of(Keys.tag(tag.startsWith("#") ? tag.substring(1) : tag)));
            case "kind" -> anyKey(value, kind -> List.of(Keys.kind(kind)));
            case "sym" -> anyKey(value, Keys::definitions);
            // An age compares the other way from a date: what changed after a week ago is less than a week old.
            case "after" -> modified((isAge(value) ? "<" : ">=") + value, clock);
            case "before" -> modified((isAge(value) ? ">" : "<") + value, clock);
            default -> modified(value, clock);
        };
    }

    /** A field's value, or after {@code <} or {@code >} a number or a date to compare it with. */
    static Condition field(String name, String value) {
        String bound = value.replaceFirst("^[<>]=?", "");
        String comparison = value.substring(0, value.length() - bound.length());
        List<Condition> ranges = new ArrayList<>();
        FieldValues.sortable(bound)
                .filter(number -> number.startsWith("n"))
                .ifPresent(number -> ranges.add(range(name, comparison, number)));
        if (bound.matches("\\d{4}(-\\d\\d){0,2}")) ranges.add(range(name, comparison, "d" + bound));
        return comparison.isEmpty() || ranges.isEmpty()
                ? new Condition.Key(Keys.field(name, value))
                : new Condition.Any(ranges);
    }

    /** A tilde sorts after all that begins with the bound, as a month's days do. */
    private static Condition range(String name, String comparison, String bound) {
        String kind = bound.substring(0, 1);
        String from = comparison.equals(">") ? bound + "~" : comparison.equals(">=") ? bound : kind;
        String until = comparison.equals("<") ? bound : comparison.equals("<=") ? bound + "~" : kind + "~";
        return new Condition.KeyRange(Keys.ordered(name, from), Keys.ordered(name, until));
    }

    private static Condition anyKey(String written, Function<String, List<String>> keysOf) {
        String[] values = written.split(",", -1);
        if (values.length > MAX_VALUES) throw QueryParser.tooLong("A filter has more than " + MAX_VALUES + " values.");
        List<Condition> keys = new ArrayList<>();
        for (String value : values) {
            for (String key : keysOf.apply(value)) keys.add(new Condition.Key(key));
        }
        return new Condition.Any(keys);
    }

    private static boolean isAge(String value) {
        return Units.parseDuration(value).isPresent();
    }

    /** A year, month or day in local time, perhaps after a comparison; or an age, so that {@code 7d} and {@code <7d} are the last week. */
    private static @Nullable Condition modified(String value, Supplier<Clock> clock) {
        String date = value.replaceFirst("^[<>]=?", "");
        String comparison = value.substring(0, value.length() - date.length());
        Duration age = Units.parseDuration(date).orElse(null);
        if (age != null) {
            Instant then = clock.get().instant().minus(age);
            return comparison.startsWith(">")
                    ? new Condition.Modified(Instant.MIN, then)
                    : new Condition.Modified(then, Instant.MAX);
        }
        try {
            LocalDate first = LocalDate.parse(date + (date.length() == 4 ? "-01-01" : date.length() == 7 ? "-01" : ""));
            LocalDate next = date.length() == 4
                    ? first.plusYears(1)
                    : date.length() == 7 ? first.plusMonths(1) : first.plusDays(1);
            Instant from = first.atStartOfDay(clock.get().getZone()).toInstant();
            Instant until = next.atStartOfDay(clock.get().getZone()).toInstant();
            return switch (comparison) {
                case ">" -> new Condition.Modified(until, Instant.MAX);
                case ">=" -> new Condition.Modified(from, Instant.MAX);
                case "<" -> new Condition.Modified(Instant.MIN, from);
                case "<=" -> new Condition.Modified(Instant.MIN, until);
                default -> new Condition.Modified(from, until);
            };
        } catch (DateTimeException e) {
            return null;
        }
    }
}
