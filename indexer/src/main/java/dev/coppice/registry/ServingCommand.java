package dev.coppice.registry;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A command that runs until it is stopped or its input ends. What it has to say, it says as it goes. */
public abstract class ServingCommand<Q extends Record> extends Command<Q, ServingCommand.Ended> {
    /** There is nothing to report at the end. */
    public record Ended() {}

    protected ServingCommand(String name, String summary, Class<Q> request) {
        super(Spec.local(name, summary, Effect.SERVES), request, Ended.class);
    }

    protected abstract void serve(Q request, Session session) throws IOException;

    @Override
    protected final Ended handle(Q request, Session session) throws IOException {
        serve(request, session);
        return new Ended();
    }

    @Override
    public final void print(Ended result, Terminal out) {}

    protected static void awaitStop(BooleanSupplier stop) {
        while (!stop.getAsBoolean()) LockSupport.parkNanos(50_000_000);
    }
}
