package dev.coppice.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.ingest.RunListener;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Whoever runs a command: their streams, and whether they want it to stop. */
public interface Console extends RunListener {
    InputStream in();

    PrintStream out();

    /** A line for stderr that is not a result. */
    void notice(String message);

    void warn(String message);

    /** One of a long-running command's results, as a line of JSON or in words. */
    void result(Record json, String words);

    /** For callers that only want results. */
    static Console silent() {
        return reportingTo(RunListener.NONE);
    }

    /** For callers that want results and progress. */
    static Console reportingTo(RunListener listener) {
        return new Console() {
            @Override
            public InputStream in() {
                return InputStream.nullInputStream();
            }

            @Override
            public PrintStream out() {
                return new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
            }

            @Override
            public void notice(String message) {}

            @Override
            public void warn(String message) {}

            @Override
            public void result(Record json, String words) {}

            @Override
            public void progress(String phase, long done, long total) {
                listener.progress(phase, done, total);
            }

            @Override
            public boolean stopRequested() {
                return listener.stopRequested();
            }
        };
    }
}
