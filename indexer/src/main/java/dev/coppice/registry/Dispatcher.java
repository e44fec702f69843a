package dev.coppice.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.ExitCode;
import dev.coppice.query.Deadline;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands for the surfaces that take them by name: only those that a surface offers, and within their timeouts. A
 * request that turns out to be slow moves to a narrower lane, so that slow work never starves quick work.
 */
public final class Dispatcher implements AutoCloseable {
    private static final int MAX_PENDING = 512;
    private static final long QUICK_NANOS = 500_000_000;
    private static final long POLL_MILLIS = 200;

    private final Registry registry;
    private final Session session;
    private final Semaphore pending = new Semaphore(MAX_PENDING);
    private final Semaphore quickLane = new Semaphore(Runtime.getRuntime().availableProcessors() * 2, true);
    private final Semaphore slowLane =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("coppice-command").factory());

    public Dispatcher(Registry registry, Session session) {
        this.registry = registry;
        this.session = session;
    }

    public Registry registry() {
        return registry;
    }

    /** {@code callerHasGone} is asked now and then while the request is unanswered. */
    public Record call(String name, Map<String, ?> arguments, Command.Surface surface, BooleanSupplier callerHasGone) {
        Command<?, ?> command = registry.require(name, surface);
        if (!pending.tryAcquire())
            throw new CoppiceException(
                    ExitCode.BUSY, "overloaded", "Too many requests are waiting.", "Try again shortly.");
        Call call = new Call(requireNonNull(command.spec().timeout()));
        Future<Record> answer = threads.submit(() -> call.run(command, arguments));
        try {
            while (true) {
                try {
                    return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    call.abandoned = callerHasGone.getAsBoolean();
                    call.waiting.check();
                }
            }
        } catch (ExecutionException | InterruptedException e) {
            throw CoppiceException.from(requireNonNullElse(e.getCause(), e));
        } finally {
            call.abandoned = true;
        }
    }

    private final class Call {
        final Duration timeout;
        final Deadline waiting;
        volatile boolean abandoned;

        @Nullable
        Semaphore lane;

        long turnEnds;

        Call(Duration timeout) {
            this.timeout = timeout;
            waiting = new Deadline(timeout, () -> abandoned);
        }

        <Q extends Record> Record run(Command<Q, ?> command, Map<String, ?> arguments) {
            try {
                enter(quickLane);
                return command.run(
                        command.bind(arguments),
                        session.with(session.console(), new Deadline(timeout, this::yieldIfSlow)));
            } finally {
                leave();
                pending.release();
            }
        }

        /** Slow requests take turns. Returns whether this one has been abandoned. */
        boolean yieldIfSlow() {
            if (System.nanoTime() - turnEnds > 0) {
                leave();
                enter(slowLane);
            }
            return abandoned;
        }

        void enter(Semaphore next) {
            // Whoever holds a place gives it up within a turn, or at once if abandoned.
            next.acquireUninterruptibly();
            lane = next;
            turnEnds = System.nanoTime() + (next.hasQueuedThreads() ? QUICK_NANOS / 5 : QUICK_NANOS);
            if (abandoned) waiting.check();
        }

        void leave() {
            if (lane != null) lane.release();
            lane = null;
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
