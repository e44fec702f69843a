package dev.coppice.worker;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.Os;
import dev.coppice.config.Units;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A child process that is ended, with all that it started, when it is too slow, too large or talks nonsense. */
final class Supervised implements AutoCloseable {
    private static final long POLL_MILLIS = 20;

    private static final int POLLS_PER_LOOK = 5;
    private static final int IDLE_FACTOR = 6;
    private static final Duration LEAST_IDLE_LIMIT = Duration.ofSeconds(10);

    /** The statuses after SIGHUP, SIGINT, SIGKILL and SIGTERM, which come from outside. */
    private static final Set<Integer> KILLED = Set.of(129, 130, 137, 143);

    private final Process process;
    private final long memoryLimit;
    private final DataOutputStream out;
    private final DataInputStream in;

    /** Pipes cannot be read with a deadline, so the exchange runs here while the caller keeps watch. */
    private final ExecutorService exchanges =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

    private volatile boolean progressed;
    private boolean closed;

    interface Exchange<T> {
        T run(DataOutputStream out, DataInputStream in) throws IOException, ExtractionException;
    }

    Supervised(ProcessBuilder builder, long memoryLimit) throws IOException {
        this.process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        this.memoryLimit = memoryLimit;
        out = new DataOutputStream(process.getOutputStream());
        in = new DataInputStream(process.getInputStream());
    }

    long pid() {
        return process.pid();
    }

    boolean isUsable() {
        return !closed && process.isAlive();
    }

    /** Starts the deadline afresh. */
    void noteProgress() {
        progressed = true;
    }

    /** The deadline counts CPU time, so that a busy machine fails no file. A process that does nothing gets several times as long. */
    <T> T exchange(Duration deadline, String deadlineName, Exchange<T> exchange) throws ExtractionException {
        Duration idleLimit = Collections.max(List.of(deadline.multipliedBy(IDLE_FACTOR), LEAST_IDLE_LIMIT));
        ProcessUsage usage = new ProcessUsage(process.toHandle());
        Future<T> reply = exchanges.submit(() -> exchange.run(out, in));
        for (long polls = 1; ; polls++) {
            try {
                return reply.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                boolean looks = polls % POLLS_PER_LOOK == 0;
                if ((looks || Os.current() == Os.LINUX) && ProcessUsage.residentBytes(pid()) > memoryLimit)
                    throw outOfMemory();
                if (progressed) usage = new ProcessUsage(process.toHandle());
                else if (looks) usage.look();
                progressed = false;
                if (usage.cpu().compareTo(deadline) > 0)
                    throw end(
                            Reason.PARSER_TIMEOUT,
                            "the parser did not answer within " + Units.formatDuration(deadline) + " of CPU time ("
                                    + deadlineName + ")",
                            false);
                if (usage.idle().compareTo(idleLimit) > 0)
                    throw end(
                            Reason.PARSER_TIMEOUT,
                            "the parser did nothing for " + Units.formatDuration(idleLimit) + " (" + deadlineName + ")",
                            true);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof ExtractionException refusal) throw refusal;
                throw died(requireNonNullElse(e.getCause(), e));
            } catch (InterruptedException e) {
                close();
                throw new CancellationException("interrupted");
            }
        }
    }

    private ExtractionException died(Throwable cause) {
        if (cause instanceof ProtocolException)
            return end(Reason.PARSER_CRASHED, "the parser broke the protocol: " + cause.getMessage(), false);
        if (!hasEnded(Duration.ofSeconds(2)))
            return end(Reason.PARSER_CRASHED, "the parser stopped answering: " + cause, true);
        int status = process.exitValue();
        if (status == Wire.OUT_OF_MEMORY) return outOfMemory();
        boolean killed = KILLED.contains(status);
        return end(
                Reason.PARSER_CRASHED,
                "the parser " + (killed ? "was killed" : "crashed") + " ("
                        + (status > 128 ? "signal " + (status - 128) : "exit status " + status) + ")",
                killed);
    }

    private ExtractionException outOfMemory() {
        return end(Reason.PARSER_MEMORY, "the parser needed more memory than limits.parser_memory allows", false);
    }

    private ExtractionException end(Reason reason, String detail, boolean passing) {
        close();
        return new ExtractionException(reason, detail, passing);
    }

    private boolean hasEnded(Duration patience) {
        try {
            return process.waitFor(patience);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Kills what the process has started, which takes a look at every process on the machine. */
    void killDescendants() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        if (closed) return;
        closed = true;
        if (process.isAlive()) killDescendants();
        // Through the handle: Process.destroy also closes the pipes, and would wait for a blocked write.
        process.toHandle().destroyForcibly();
        exchanges.shutdown();
        if (!hasEnded(Duration.ofSeconds(2))) process.toHandle().destroyForcibly();
    }
}
