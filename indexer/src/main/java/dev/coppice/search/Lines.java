package dev.coppice.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.Chunk;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins a file's chunks back into lines. */
final class Lines {
    /**
     * One line.
     *
     * @param source the markup from which its text was taken, if there is any
     * @param chunk in which it ends
     */
    record Line(int number, String text, @Nullable String source, Chunk chunk) {}

    private final Consumer<Line> visitor;
    private final StringBuilder unfinished = new StringBuilder();

    /** The last chunk, if its last line may go on in the next. */
    private @Nullable Chunk open;

    private int number;
    private Iterator<String> sources = Collections.emptyIterator();

    Lines(Consumer<Line> visitor) {
        this.visitor = visitor;
    }

    /** Whether no line is left over from the chunks so far. */
    boolean isBetweenLines() {
        return open == null;
    }

    void add(Chunk chunk) {
        if (open != null && !Objects.equals(open.memberName(), chunk.memberName())) finish();
        String text = chunk.text();
        sources = chunk.source() == null
                ? Collections.emptyIterator()
                : new String(chunk.source(), UTF_8).lines().iterator();
        number = chunk.startLine();
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
            emit(
                    unfinished.isEmpty()
                            ? text.substring(start, end)
                            : unfinished.append(text, start, end).toString(),
                    chunk);
            start = end + 1;
        }
        unfinished.append(text, start, text.length());
        open = !unfinished.isEmpty() || sources.hasNext() ? chunk : null;
    }

    /** Ends a document. */
    void finish() {
        Chunk last = open;
        open = null;
        while (last != null && (!unfinished.isEmpty() || sources.hasNext())) emit(unfinished.toString(), last);
    }

    private void emit(String text, Chunk chunk) {
        unfinished.setLength(0);
        visitor.accept(new Line(number++, text, sources.hasNext() ? sources.next() : null, chunk));
    }
}
