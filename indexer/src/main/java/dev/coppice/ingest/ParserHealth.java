package dev.coppice.ingest;

import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Switches off, for the rest of a run, a parser that keeps timing out or cannot even be loaded. */
final class ParserHealth {
    private static final int MAX_TIMEOUTS_IN_A_ROW = 3;

    private final Map<String, Integer> timeouts = new HashMap<>();
    private final Map<String, String> disabled = new TreeMap<>();

    synchronized void requireEnabled(String parser) throws ExtractionException {
        String why = disabled.get(parser);
        if (why != null)
            throw new ExtractionException(
                    Reason.PARSER_DISABLED, "the " + parser + " parser was not tried, because " + why, true);
    }

    synchronized void answered(String parser) {
        timeouts.remove(parser);
    }

    synchronized void timedOut(String parser) {
        if (timeouts.merge(parser, 1, Integer::sum) >= MAX_TIMEOUTS_IN_A_ROW)
            disabled.put(parser, "it timed out on " + MAX_TIMEOUTS_IN_A_ROW + " files in a row");
    }

    synchronized void failedToLoad(String parser) {
        disabled.put(parser, "it failed while it was being loaded");
    }

    synchronized List<String> warnings() {
        return disabled.entrySet().stream()
                .map(entry -> "The " + entry.getKey() + " parser was switched off for the rest of this run, because "
                        + entry.getValue() + ".")
                .toList();
    }
}
