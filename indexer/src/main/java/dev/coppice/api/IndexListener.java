package dev.coppice.api;

/** Follows a run, and may cancel it. It is called from several threads. */
public interface IndexListener {
    /** Says how far a phase, such as {@code indexing} or {@code embedding}, has come. The units differ between phases. */
    void progress(String phase, long done, long total);

    /** Once this is true the run commits the files that it has finished, and fails with the code {@code interrupted}. */
    default boolean isCancelled() {
        return false;
    }
}
