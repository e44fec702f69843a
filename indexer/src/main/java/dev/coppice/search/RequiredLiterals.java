package dev.coppice.search;

import static java.util.Objects.requireNonNull;

import dev.coppice.scan.LinearRegex;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses a valid RE2 pattern for the literals that any match must contain. The engine keeps its own syntax tree to
 * itself. What is not plainly a literal counts as unknown text, so the result errs only towards requiring too little.
 */
final class RequiredLiterals {
    private static final int MAX_ALTERNATIVES = 16;
    private static final Pattern REPETITION = Pattern.compile("(?:[*+?]|\\{(0|[1-9]\\d*)(?:,(?:0|[1-9]\\d*)?)?})\\??");
    private static final Pattern GROUP_START =
            Pattern.compile("\\((?:\\?P?<[^>]*>|\\?([a-zA-Z]*)(?:-([a-zA-Z]*))?([:)]))?");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:[pPx]\\{[^}]*}|[pP].|x..|[0-7]{1,3}|.)");
    private static final List<List<Literal>> ANYTHING = List.of(List.of());

    /** Text, in lower case if its case is ignored; all its letters that have a case are then ASCII. */
    record Literal(String text, boolean ignoreCase) {}

    /** One item of a sequence: a character, or something that requires one of some lists of literals. */
    private record Node(@Nullable Literal character, List<List<Literal>> required, boolean repeats) {
        static final Node UNKNOWN = new Node(null, ANYTHING, false);
    }

    private final String pattern;
    private int at;
    private boolean ignoreCase;

    private RequiredLiterals(String pattern, boolean ignoreCase) {
        this.pattern = pattern;
        this.ignoreCase = ignoreCase;
    }

    /** A match contains every literal of at least one of the lists. */
    static List<List<Literal>> of(String pattern, boolean ignoreCase) {
        return new RequiredLiterals(pattern, ignoreCase).alternation();
    }

    private List<List<Literal>> alternation() {
        List<List<Literal>> any = new ArrayList<>(required(sequence()));
        while (pattern.startsWith("|", at)) {
            at++;
            any.addAll(required(sequence()));
        }
        return any.size() > MAX_ALTERNATIVES || any.contains(List.of()) ? ANYTHING : any;
    }

    private List<Node> sequence() {
        List<Node> nodes = new ArrayList<>();
        while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
            MatchResult repetition = nodes.isEmpty() ? null : take(REPETITION);
            if (repetition == null) addAtom(nodes);
            else {
                Node repeated = nodes.removeLast();
                boolean atLeastOnce = repetition.group().startsWith("+")
                        || (repetition.group(1) != null && !repetition.group(1).equals("0"));
                nodes.add(atLeastOnce ? new Node(repeated.character, repeated.required, true) : Node.UNKNOWN);
            }
        }
        return nodes;
    }

    private void addAtom(List<Node> nodes) {
        char first = pattern.charAt(at);
        if (pattern.startsWith("\\Q", at)) {
            int end = pattern.indexOf("\\E", at);
            for (at += 2; at < (end < 0 ? pattern.length() : end); at++) nodes.add(character(pattern.charAt(at)));
            if (end >= 0) at += 2;
        } else if (first == '\\') {
            char escaped = requireNonNull(take(ESCAPE)).group().charAt(1);
            nodes.add(Character.isLetterOrDigit(escaped) ? Node.UNKNOWN : character(escaped));
        } else if (first == '(') addGroup(requireNonNull(take(GROUP_START)), nodes);
        else {
            at = (first == '[' ? LinearRegex.endOfClass(pattern, at) : at) + 1;
            nodes.add("[.^$".indexOf(first) >= 0 ? Node.UNKNOWN : character(first));
        }
    }

    private void addGroup(MatchResult start, List<Node> nodes) {
        boolean outside = ignoreCase;
        if (start.group(1) != null && start.group(1).contains("i")) ignoreCase = true;
        if (start.group(2) != null && start.group(2).contains("i")) ignoreCase = false;
        // Flags without a group of their own last to the end of the enclosing one.
        if (")".equals(start.group(3))) return;
        nodes.add(new Node(null, alternation(), false));
        at++;
        ignoreCase = outside;
    }

    private Node character(char c) {
        return c > 127 && (Character.isSurrogate(c) || (ignoreCase && Character.getType(c) != Character.OTHER_LETTER))
                ? Node.UNKNOWN
                : new Node(
                        new Literal(String.valueOf(ignoreCase ? Character.toLowerCase(c) : c), ignoreCase),
                        ANYTHING,
                        false);
    }

    private @Nullable MatchResult take(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(at, pattern.length());
        if (!matcher.lookingAt()) return null;
        at = matcher.end();
        return matcher;
    }

    /** Joins neighbouring characters into literals. */
    private static List<List<Literal>> required(List<Node> nodes) {
        List<List<Literal>> all = ANYTHING;
        for (int i = 0; i < nodes.size(); ) {
            Literal first = nodes.get(i).character;
            if (first == null) {
                all = both(all, nodes.get(i++).required);
                continue;
            }
            StringBuilder run = new StringBuilder(first.text);
            while (!nodes.get(i++).repeats && i < nodes.size()) {
                Literal next = nodes.get(i).character;
                if (next == null || next.ignoreCase != first.ignoreCase) break;
                run.append(next.text);
            }
            all = both(all, List.of(List.of(new Literal(run.toString(), first.ignoreCase))));
        }
        return all;
    }

    private static List<List<Literal>> both(List<List<Literal>> first, List<List<Literal>> second) {
        if (first.size() * second.size() > MAX_ALTERNATIVES || first.getFirst().size() > MAX_ALTERNATIVES) return first;
        List<List<Literal>> product = new ArrayList<>();
        for (List<Literal> some : first) {
            for (List<Literal> more : second)
                product.add(Stream.concat(some.stream(), more.stream()).toList());
        }
        return product;
    }
}
