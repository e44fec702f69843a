package dev.coppice.store;

import dev.coppice.config.CoppiceException;
import java.io.IOException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Keeps commits apart from the writing of files, and allows none after a file was left half written. */
public final class CommitGate {
    /** Something that writes. */
    public interface Step<T> {
        T run() throws IOException;
    }

    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private volatile @Nullable Throwable failure;

    /** Any number of threads may each write a file at once. */
    public <T> T writeFile(Step<T> step) throws IOException {
        return holding(lock.readLock(), step);
    }

    public void commit(Step<?> step) throws IOException {
        holding(lock.writeLock(), () -> {
            Throwable cause = failure;
            if (cause instanceof CoppiceException worded) throw worded;
            if (cause != null) throw new IOException("a file was left half written: " + cause.getMessage(), cause);
            return step.run();
        });
    }

    private <T> T holding(java.util.concurrent.locks.Lock held, Step<T> step) throws IOException {
        held.lock();
        try {
            return step.run();
        } catch (IOException | RuntimeException | Error e) {
            if (failure == null) failure = e;
            throw e;
        } finally {
            held.unlock();
        }
    }
}
