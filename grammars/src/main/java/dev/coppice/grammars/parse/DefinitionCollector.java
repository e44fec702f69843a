package dev.coppice.grammars.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the matches of a tags query in one text into definitions. */
final class DefinitionCollector {
    private static final String DEFINITION = "definition.";

    private record Match(int pattern, Definition definition) {}

    private final @Nullable String[] kinds;
    private final int name;
    private final int container;
    private final Map<Integer, Match> byName = new HashMap<>();
    private final List<Definition> definitions = new ArrayList<>();

    /** Takes the names of the query's captures, in the order of their ids. */
    DefinitionCollector(List<String> captures) {
        kinds = new String[captures.size()];
        for (int id = 0; id < kinds.length; id++) {
            String capture = captures.get(id);
            if (capture.startsWith(DEFINITION)) kinds[id] = capture.substring(DEFINITION.length());
            else if (capture.equals("block")) kinds[id] = capture;
        }
        name = captures.indexOf("name");
        container = captures.indexOf("container");
    }

    /** Takes a match as the id, start byte and end byte of each capture. */
    void add(int pattern, int[] captures) {
        String kind = null;
        int[] ranges = new int[6];
        for (int i = 0; i < captures.length; i += 3) {
            int id = captures[i];
            int slot = id == name ? 2 : id == container ? 4 : kinds[id] != null ? 0 : -1;
            if (slot == 0) kind = kinds[id];
            if (slot >= 0) System.arraycopy(captures, i + 1, ranges, slot, 2);
        }
        if (kind == null) return;
        Definition found = new Definition(kind, ranges[0], ranges[1], ranges[2], ranges[3], ranges[4], ranges[5]);
        if (found.nameStart() == found.nameEnd()) definitions.add(found);
        else byName.merge(found.nameStart(), new Match(pattern, found), DefinitionCollector::preferred);
    }

    /** Of two matches for one name: the wider if they agree on the kind (a decorated function), else the earlier pattern. */
    private static Match preferred(Match a, Match b) {
        if (a.definition.kind().equals(b.definition.kind()) && a.definition.start() != b.definition.start())
            return b.definition.start() < a.definition.start() ? b : a;
        return b.pattern < a.pattern ? b : a;
    }

    List<Definition> finish() {
        for (Match match : byName.values()) definitions.add(match.definition);
        definitions.sort((a, b) -> a.start() != b.start()
                ? a.start() - b.start()
                : a.end() != b.end() ? b.end() - a.end() : a.nameStart() - b.nameStart());
        return definitions;
    }
}
