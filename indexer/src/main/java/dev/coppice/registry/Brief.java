package dev.coppice.registry;

import dev.coppice.document.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A result in as few words as an agent needs.
 *
 * @param items each some whole lines, of which only the first few may fit
 * @param ending the last line, given how many did
 */
public record Brief(List<String> items, IntFunction<String> ending) {
    /** For the items of a list from {@code offset} on. With {@code mayBeMore}, the total is only a lower bound. */
    public static Brief ofPage(List<String> items, int offset, long total, boolean mayBeMore, String noun) {
        return new Brief(items, kept -> {
            if (total == 0) return "No " + noun + ".";
            if (offset + kept >= total && !mayBeMore) return "";
            return kept + " of " + (mayBeMore ? "at least " : "") + total + " " + noun + "; next offset "
                    + (offset + kept) + ".";
        });
    }

    /** Puts each file's path once, above its items. */
    public static <T> List<String> byFile(List<T> items, Function<T, String> path, Function<T, String> line) {
        List<String> lines = new ArrayList<>();
        String previous = "";
        for (T item : items) {
            lines.add((path.apply(item).equals(previous) ? "" : path.apply(item) + "\n") + line.apply(item));
            previous = path.apply(item);
        }
        return lines;
    }

    /** As {@code show} takes it, after the KB's own path where there are several. */
    public static String path(@Nullable String kb, String path, @Nullable String member) {
        return (kb == null ? "" : kb + "/") + new Address(path, member);
    }
}
