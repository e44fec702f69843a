package dev.coppice.daemon;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Repeats the first commands in quiet moments. The JVM compiles only what it has run hundreds of times, and a person would never
 * ask that often.
 */
final class Rehearsal {
    private static final int MAX_COMMANDS = 12;
    private static final int REPEATS = 150;
    private static final Duration BUDGET = Duration.ofSeconds(6);

    private final Resident resident;
    private final Set<List<String>> seen = new HashSet<>();
    private final Queue<Invoked> waiting = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private long spent;

    Rehearsal(Resident resident) {
        this.resident = resident;
    }

    synchronized void remember(Invoked command) {
        if (seen.size() < MAX_COMMANDS && seen.add(command.words())) waiting.add(command);
    }

    /** For one thread. */
    void runUntil(BooleanSupplier stop) {
        while (spent < BUDGET.toNanos() && !waiting.isEmpty() && !stop.getAsBoolean()) {
            Invoked command = waiting.remove();
            long began = System.nanoTime();
            for (int i = 0;
                    i < REPEATS && System.nanoTime() - began < BUDGET.toNanos() / 6 && !stop.getAsBoolean();
                    i++) {
                if (!resident.rehearse(command, stop)) break;
            }
            spent += System.nanoTime() - began;
        }
    }
}
