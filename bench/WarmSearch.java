import dev.coppice.api.KnowledgeBase;
import dev.coppice.command.SearchCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Takes an indexed folder and a query on each line of stdin. Prints the median seconds of a search, once the JVM is warm. */
class WarmSearch {
    private static final long WARMING_NANOS = 25_000_000_000L;

    void main(String[] arguments) throws IOException {
        List<String> queries = Stream.generate(IO::readln).takeWhile(line -> line != null).toList();
        long[] times = new long[queries.size()];
        try (KnowledgeBase kb = KnowledgeBase.open(Path.of(arguments[0]), System.getenv())) {
            for (long began = System.nanoTime(); System.nanoTime() - began < WARMING_NANOS; ) {
                for (int i = 0; i < times.length; i++) {
                    long start = System.nanoTime();
                    kb.search(SearchCommand.Request.builder(queries.get(i)).limit(10).build());
                    times[i] = System.nanoTime() - start;
                }
            }
        }
        java.util.Arrays.sort(times);
        IO.println(times[times.length / 2] / 1e9);
    }
}
