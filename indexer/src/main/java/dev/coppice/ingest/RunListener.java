package dev.coppice.ingest;

/** Whoever started a run: is told how far it is, and may ask it to stop. Called from several threads. */
public interface RunListener {
    RunListener NONE = new RunListener() {
        @Override
        public void progress(String phase, long done, long total) {}

        @Override
        public boolean stopRequested() {
            return false;
        }
    };

    void progress(String phase, long done, long total);

    /** Once this is true the run commits what it has finished, and ends. */
    boolean stopRequested();
}
