package dev.coppice.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Units;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** Reads requests line by line, in bounded memory, and ends when a stop is requested although a read is blocking. */
public final class InputLines {
    /** The size of the largest request, on every surface. */
    public static final int MAX_BYTES = 1 << 20;

    private InputLines() {}

    /** Blank lines are passed over, and one that is too long is given as empty. */
    public static void forEach(Console console, Consumer<Optional<String>> action) throws IOException {
        FutureTask<Void> reading = new FutureTask<>(() -> {
            read(new BufferedInputStream(console.in()), action);
            return null;
        });
        Thread.ofPlatform().daemon().name("coppice-input").start(reading);
        ServingCommand.awaitStop(() -> reading.isDone() || console.stopRequested());
        if (reading.state() == Future.State.FAILED) throw CoppiceException.from(reading.exceptionNow());
    }

    private static void read(InputStream in, Consumer<Optional<String>> action) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = 0; next >= 0; ) {
            next = in.read();
            if (next >= 0 && next != '\n') {
                if (line.size() <= MAX_BYTES) line.write(next);
                continue;
            }
            String text = line.toString(UTF_8).replace("\uFEFF", "").strip();
            if (line.size() > MAX_BYTES) action.accept(Optional.empty());
            else if (!text.isEmpty()) action.accept(Optional.of(text));
            line.reset();
        }
    }

    public static CoppiceException tooLarge() {
        return CoppiceException.usage(
                "request_too_large", "The request is larger than " + Units.formatSize(MAX_BYTES) + ".", "Send less.");
    }
}
