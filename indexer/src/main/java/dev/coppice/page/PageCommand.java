package dev.coppice.page;

import dev.coppice.json.Json;
import dev.coppice.registry.Command;
import dev.coppice.registry.Terminal;
import java.util.Set;

/** A request that only our own page makes. Its shape is no part of the API, and may change with the page. */
abstract class PageCommand<Q extends Record, R extends Record> extends Command<Q, R> {
    PageCommand(String name, Class<Q> request, Class<R> result) {
        super(new Spec(name, "", Effect.READS, Set.of(Surface.HTTP), READ_TIMEOUT, ""), request, result);
    }

    @Override
    public void print(R result, Terminal out) {
        out.line(Json.write(result));
    }
}
