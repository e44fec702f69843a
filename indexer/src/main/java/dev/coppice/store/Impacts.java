package dev.coppice.store;

/**
 * What one word adds to scores, before its weight. All three are in rising order.
 *
 * @param ofBestChunks by document, the most that it adds to one of its chunks
 */
public record Impacts(SparseVector ofChunks, SparseVector ofBestChunks, SparseVector ofDocuments) {
    public static final Impacts NONE = new Impacts(SparseVector.EMPTY, SparseVector.EMPTY, SparseVector.EMPTY);

    public long size() {
        return (long) ofChunks.size() + ofBestChunks.size() + ofDocuments.size();
    }
}
