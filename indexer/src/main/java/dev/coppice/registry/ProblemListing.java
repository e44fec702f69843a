package dev.coppice.registry;

import dev.coppice.document.Address;
import dev.coppice.document.Problem;
import dev.coppice.document.Reason;
import dev.coppice.json.Records;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints skipped and degraded files by reason, and first those that a person can do something about. */
public final class ProblemListing {
    /** Files that are left out for what they are, and would be by any reader. */
    private static final Set<Reason> EXPECTED =
            Set.of(Reason.BINARY, Reason.SYMLINK, Reason.SPECIAL_FILE, Reason.SECRET);

    private record Group(String state, Reason reason, List<Problem> problems) {}

    private ProblemListing() {}

    /** Names up to {@code most} files of each group. */
    public static void print(List<Problem> skipped, List<Problem> degraded, int most, Terminal out) {
        List<Group> groups = Stream.concat(groups("skipped", skipped), groups("degraded", degraded))
                .sorted(Comparator.<Group, Boolean>comparing(group -> EXPECTED.contains(group.reason))
                        .thenComparingInt(group -> group.problems.size()))
                .toList();
        for (Group group : groups) {
            // One line is not worth saving.
            int shown = group.problems.size() - 1 <= most ? group.problems.size() : most;
            String reason = Records.label(group.reason);
            for (Problem problem : group.problems.subList(0, shown))
                out.line(
                        "  ",
                        group.state,
                        " ",
                        Terminal.Style.PATH.of(new Address(problem.path(), problem.member())),
                        " (",
                        reason,
                        "): ",
                        problem.detail());
            if (shown < group.problems.size())
                out.line(
                        "  and ",
                        group.problems.size() - shown,
                        " more ",
                        group.state,
                        " as ",
                        reason,
                        "; `coppice status --reason ",
                        reason,
                        "` lists them");
        }
    }

    private static Stream<Group> groups(String state, List<Problem> problems) {
        return problems.stream()
                .collect(Collectors.groupingBy(Problem::reason, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Group(state, group.getKey(), group.getValue()));
    }
}
