package dev.coppice.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Patterns from one place, of which the last that matches decides. */
final class PatternList {
    record Line(Glob glob, boolean negated, Rule rule) {}

    /** Up to so many patterns, trying each is quicker than an index. */
    private static final int FEW = 64;

    private final List<Line> lines = new ArrayList<>();
    private final int depth;
    private volatile @Nullable PatternIndex index;

    /** The patterns are relative to a directory that lies {@code depth} steps down the paths that they are shown. */
    private PatternList(int depth) {
        this.depth = depth;
    }

    static PatternList of(List<String> patterns, String source, int depth) {
        PatternList list = new PatternList(depth);
        for (String pattern : patterns) list.add(pattern.startsWith("./") ? pattern.substring(1) : pattern, source);
        return list;
    }

    static PatternList parse(String text, Path file, int depth) {
        PatternList list = new PatternList(depth);
        int number = 0;
        for (String line : text.split("\n", -1)) {
            number++;
            if (!line.startsWith("#")) list.add(withoutTrailingSpaces(line), file + ", line " + number);
        }
        return list;
    }

    private static String withoutTrailingSpaces(String line) {
        int end = 0;
        for (int i = 0; i < line.length(); i++) {
            if (line.charAt(i) == '\\') end = Math.min(++i + 1, line.length());
            else if (line.charAt(i) != ' ') end = i + 1;
        }
        return line.substring(0, end);
    }

    private void add(String pattern, String source) {
        boolean negated = pattern.startsWith("!");
        if (!pattern.isEmpty())
            lines.add(new Line(new Glob(negated ? pattern.substring(1) : pattern), negated, new Rule(pattern, source)));
    }

    @Nullable
    Line lastMatch(String[] steps, int end, boolean isDirectory) {
        if (index == null && lines.size() > FEW)
            index = new PatternIndex(lines.stream().map(Line::glob).toList());
        BitSet candidates = index == null ? null : index.candidates(steps, depth, end);
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (candidates != null) i = candidates.previousSetBit(i);
            if (i < 0) break;
            if (lines.get(i).glob.matches(steps, depth, end, isDirectory)) return lines.get(i);
        }
        return null;
    }

    /** Whether the file is selected, by its own path or by that of the nearest directory above it that matches. */
    boolean selects(String[] steps) {
        for (int end = steps.length; end > depth; end--) {
            Line line = lastMatch(steps, end, end < steps.length);
            if (line != null) return !line.negated;
        }
        return false;
    }

    boolean hasExceptions() {
        return lines.stream().anyMatch(Line::negated);
    }
}
