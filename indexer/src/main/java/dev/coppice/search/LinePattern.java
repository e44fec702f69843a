package dev.coppice.search;

import static java.util.Objects.requireNonNull;

import dev.coppice.analysis.Folding;
import dev.coppice.config.CoppiceException;
import dev.coppice.query.Deadline;
import dev.coppice.scan.LinearRegex;
import dev.coppice.scan.MeteredText;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A grep pattern, with ripgrep's meaning. Matching takes time linear in the line, and looks at the clock as it goes. */
final class LinePattern {
    private static final String WORD = "\\p{L}\\p{M}\\p{Nd}\\p{Nl}\\p{Pc}";
    private static final String SPACE = "\\t\\n\\v\\f\\r\\x{85}\\p{Z}";
    private static final int BACKTRACKING_STEPS = 2_000_000;

    private static final Pattern ESCAPED_NEWLINE = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\n(?![?*]|[^\\[]*])");

    /** Characters, plain escapes and classes, groups, and repeats of something. */
    private static final Pattern READ_ALIKE = Pattern.compile(
            "(?:(?:[ -~&&[^\\\\\\[\\](){}*+?|^$]]|\\\\[\\p{Punct}dswDSWt]|\\[\\^?(?:\\w-\\w|[\\w .,:;=<>()*+?/'\"#@$%|{}!]|\\\\[\\p{Punct}dswt])++-?]|\\))(?:(?:[*+?]|\\{[1-9]\\d?(?:,\\d{0,2})?})\\??)?|\\((?:\\?:)?|\\\\b|[|^$])*+");

    private static final int QUICK_STEPS_FOR_EACH_CHARACTER = 30;

    private final boolean wholeWords;
    private final com.google.re2j.Pattern linear;

    /** RE2's word boundary knows only ASCII, so the JDK's engine judges other lines, for a bounded number of steps. */
    private final @Nullable Pattern unicodeBoundaries;

    /** The JDK's engine is several times quicker, so it has the first try at an ASCII line where the two read the pattern alike. */
    private final @Nullable Pattern quick;

    private final List<List<RequiredLiterals.Literal>> literals;

    LinePattern(String written, boolean fixed, boolean ignoreCase, boolean wholeWords) {
        if (written.indexOf('\n') >= 0
                || (!fixed
                        && ESCAPED_NEWLINE
                                .matcher(written.replaceAll("\\[\\^[^]]*]", ""))
                                .find()))
            throw CoppiceException.usage(
                    "invalid_pattern",
                    "The pattern has a newline in it, but each line is matched by itself.",
                    "Search for one of the lines, and see the others with -A, -B or -C.");
        this.wholeWords = wholeWords;
        String regex =
                Normalizer.normalize(fixed ? com.google.re2j.Pattern.quote(written) : written, Normalizer.Form.NFC);

        try {
            String classes = withUnicodeClasses(regex);
            com.google.re2j.Pattern bare = LinearRegex.compile(classes, ignoreCase);
            linear = wholeWords
                    ? LinearRegex.compile("(?:^|[^" + WORD + "])(" + classes + ")(?:[^" + WORD + "]|$)", ignoreCase)
                    : bare;
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw CoppiceException.usage(
                    "invalid_pattern",
                    "The pattern is not a usable regular expression: " + e.getDescription() + ".",
                    "Pass -F to search for it literally. Look-around and backreferences are not supported.");
        }
        unicodeBoundaries = backtracking(
                wholeWords && (regex.contains("\\b") || regex.contains("\\B"))
                        ? "(?<!\\w)(?:" + regex + ")(?!\\w)"
                        : regex,
                ignoreCase);
        literals = RequiredLiterals.of(regex, ignoreCase);
        quick = regex.length() > 500 || !READ_ALIKE.matcher(regex).matches()
                ? null
                : compiled(
                        wholeWords ? "(?<!\\w)(?:" + regex + ")(?!\\w)" : regex,
                        Pattern.UNIX_LINES | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
    }

    private static @Nullable Pattern backtracking(String regex, boolean ignoreCase) {
        if (!(regex.contains("\\b") || regex.contains("\\B")) || regex.contains("[:")) return null;
        return compiled(
                regex.replace("(?P<", "(?<"),
                Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNIX_LINES | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0));
    }

    private static @Nullable Pattern compiled(String regex, int flags) {
        try {
            return Pattern.compile(regex, flags);
        } catch (PatternSyntaxException e) {
            return null;
        }
    }

    private static String withUnicodeClasses(String regex) {
        StringBuilder out = new StringBuilder();
        int classEnd = -1;
        for (int i = 0; i < regex.length(); i++) {
            char c = regex.charAt(i);
            if (regex.startsWith("\\Q", i) && i > classEnd) {
                int end = regex.indexOf("\\E", i) < 0 ? regex.length() : regex.indexOf("\\E", i) + 2;
                out.append(regex, i, end);
                i = end - 1;
                continue;
            }
            if (c == '[' && i > classEnd) classEnd = LinearRegex.endOfClass(regex, i);
            if (c != '\\' || i + 1 == regex.length()) {
                out.append(c);
                continue;
            }
            boolean inClass = i < classEnd;
            char escaped = regex.charAt(++i);
            out.append(
                    switch (escaped) {
                        case 'd' -> "\\p{Nd}";
                        case 'D' -> "\\P{Nd}";
                        case 'w' -> inClass ? WORD : "[" + WORD + "]";
                        case 's' -> inClass ? SPACE : "[" + SPACE + "]";
                        case 'W' -> inClass ? "\\W" : "[^" + WORD + "]";
                        case 'S' -> inClass ? "\\S" : "[^" + SPACE + "]";
                        default -> "\\" + escaped;
                    });
        }
        return out.toString();
    }

    /** A line that matches has every text of one of the lists, though maybe in another case. */
    List<List<String>> requiredTexts() {
        return literals.stream()
                .map(all -> all.stream().map(RequiredLiterals.Literal::text).toList())
                .toList();
    }

    /** A quick test that never fails for a text with a match in it. */
    boolean mayMatch(String text) {
        String lowerCase = null;
        for (List<RequiredLiterals.Literal> alternative : literals) {
            boolean all = true;
            for (RequiredLiterals.Literal literal : alternative) {
                if (literal.ignoreCase() && lowerCase == null)
                    lowerCase = text.toLowerCase(Locale.ROOT).replace('ſ', 's');
                all = all && (literal.ignoreCase() ? requireNonNull(lowerCase) : text).contains(literal.text());
            }
            if (all) return true;
        }
        return false;
    }

    /** Where the first match starts, or -1. */
    int find(String line, Deadline deadline) {
        if (!mayMatch(line)) return -1;
        boolean isAscii = Folding.isAscii(line);
        Pattern first = isAscii ? quick : unicodeBoundaries;
        if (first != null) {
            try {
                Matcher matcher = first.matcher(new MeteredText(
                        line,
                        isAscii ? (1L + line.length()) * QUICK_STEPS_FOR_EACH_CHARACTER : BACKTRACKING_STEPS,
                        deadline::check));
                return matcher.find() ? matcher.start() : -1;
            } catch (MeteredText.ExhaustedException | StackOverflowError e) {
                // The linear engine's answer is the best to be had.
            }
        }
        com.google.re2j.Matcher matcher = linear.matcher(new MeteredText(line, Long.MAX_VALUE, deadline::check));
        return matcher.find() ? matcher.start(wholeWords ? 1 : 0) : -1;
    }
}
