import dev.coppice.api.KnowledgeBase;
import dev.coppice.command.SearchCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes an indexed folder and a query on each line of stdin. It warms the JVM on the first half of them, and prints
 * the median seconds of the second half, each of which it asks only once.
 */
class WarmSearch {
    private static final long WARMING_NANOS = 25_000_000_000L;

    void main(String[] arguments) {
        List<String> queries =
                Stream.generate(IO::readln).takeWhile(line -> line != null).toList();
        try (KnowledgeBase kb = KnowledgeBase.open(Path.of(arguments[0]))) {
            for (long began = System.nanoTime(); System.nanoTime() - began < WARMING_NANOS; ) {
                median(kb, queries.subList(0, queries.size() / 2));
            }
            IO.println(median(kb, queries.subList(queries.size() / 2, queries.size())));
        }
    }

    private double median(KnowledgeBase kb, List<String> queries) {
        long[] times = queries.stream()
                .mapToLong(query -> {
                    long start = System.nanoTime();
                    kb.search(SearchCommand.Request.builder(query).limit(10).build());
                    return System.nanoTime() - start;
                })
                .sorted()
                .toArray();
        return times[times.length / 2] / 1e9;
    }
}
