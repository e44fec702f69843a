package dev.coppice.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Which document each chunk is of. A run is chunks that follow each other both in a document and in number. Most documents are one, so
 * this is a tenth the size of a table by chunk, and stays in the processor's cache.
 */
final class Runs {
    private static final int BLOCK_BITS = 4;

    /** By run, in the order of their chunks. The last is empty, and lies past every chunk. */
    private final int[] starts;

    private final int[] ends;
    private final int[] documents;
    private final int[] firstOrdinals;

    /** For each block of chunk numbers, the first run that ends after its start. */
    private final int[] atBlock;

    /** The runs by document and ordinal, and where each document's begin among them. */
    private final int[] inOrder;

    private final int[] firstOfDocument;

    Runs(int count, int chunkLimit, int documentLimit) {
        starts = new int[count + 1];
        ends = new int[count + 1];
        documents = new int[count + 1];
        firstOrdinals = new int[count + 1];
        atBlock = new int[(chunkLimit >> BLOCK_BITS) + 1];
        inOrder = new int[count];
        firstOfDocument = new int[documentLimit + 1];
    }

    /** Collects chunks in rising order. */
    static final class Builder {
        private static final class Run {
            final int number;
            final int start;
            final int document;
            final int ordinal;
            int end;

            Run(int number, int start, int document, int ordinal) {
                this.number = number;
                this.start = start;
                this.document = document;
                this.ordinal = ordinal;
            }
        }

        private final List<Run> all = new ArrayList<>();

        void add(int chunk, int document, int ordinal) {
            Run last = all.isEmpty() ? null : all.getLast();
            if (last == null
                    || last.end != chunk
                    || last.document != document
                    || last.ordinal - last.start != ordinal - chunk)
                all.add(new Run(all.size(), chunk, document, ordinal));
            all.getLast().end = chunk + 1;
        }

        Runs build(int chunkLimit, int documentLimit) {
            Runs runs = new Runs(all.size(), chunkLimit, documentLimit);
            for (Run run : all) {
                runs.starts[run.number] = run.start;
                runs.ends[run.number] = run.end;
                runs.documents[run.number] = run.document;
                runs.firstOrdinals[run.number] = run.ordinal;
                runs.firstOfDocument[run.document + 1]++;
            }
            runs.starts[all.size()] = Integer.MAX_VALUE;
            runs.ends[all.size()] = Integer.MAX_VALUE;
            for (int block = 0, run = 0; block < runs.atBlock.length; block++) {
                while (runs.ends[run] <= block << BLOCK_BITS) run++;
                runs.atBlock[block] = run;
            }
            all.sort(Comparator.comparingLong(run -> (long) run.document << 32 | run.ordinal));
            Arrays.setAll(runs.inOrder, place -> all.get(place).number);
            for (int i = 1; i <= documentLimit; i++) runs.firstOfDocument[i] += runs.firstOfDocument[i - 1];
            return runs;
        }
    }

    int count() {
        return inOrder.length;
    }

    List<int[]> columns() {
        return List.of(starts, ends, documents, firstOrdinals, atBlock, inOrder, firstOfDocument);
    }

    /** The run that has the chunk, or else the next. */
    private int at(int chunk) {
        int run = atBlock[chunk >> BLOCK_BITS];
        while (ends[run] <= chunk) run++;
        return run;
    }

    int documentOf(int chunk) {
        int run = at(chunk);
        return chunk < starts[run] ? -1 : documents[run];
    }

    int ordinalOf(int chunk) {
        int run = at(chunk);
        return firstOrdinals[run] + chunk - starts[run];
    }

    int endOf(int chunk) {
        return ends[at(chunk)];
    }

    int[] chunksOf(int fromDocument, int toDocument, BitSet among) {
        int most = 0;
        for (int i = firstOfDocument[fromDocument]; i < firstOfDocument[toDocument]; i++)
            most += ends[inOrder[i]] - starts[inOrder[i]];
        int[] chunks = new int[most];
        int size = 0;
        for (int i = firstOfDocument[fromDocument]; i < firstOfDocument[toDocument]; i++) {
            for (int chunk = starts[inOrder[i]]; chunk < ends[inOrder[i]]; chunk++) {
                if (among.get(chunk)) chunks[size++] = chunk;
            }
        }
        return Arrays.copyOf(chunks, size);
    }

    void addChunksOf(int document, BitSet chunks) {
        for (int i = firstOfDocument[document]; i < firstOfDocument[document + 1]; i++)
            chunks.set(starts[inOrder[i]], ends[inOrder[i]]);
    }
}
