package dev.coppice.registry;

import dev.coppice.json.Json;
import dev.coppice.json.Records;
import java.util.HashMap;
import java.util.Map;

/**
 * Collects a request's arguments by name, so that a new one breaks no caller.
 *
 * @param <Q> the request
 * @param <B> the builder itself
 */
public abstract class RequestBuilder<Q extends Record, B extends RequestBuilder<Q, B>> {
    private final Class<Q> request;
    private final Map<String, Object> arguments = new HashMap<>();

    protected RequestBuilder(Class<Q> request) {
        this.request = request;
    }

    @SuppressWarnings("unchecked") // B is the subclass
    protected final B set(String name, Object value) {
        arguments.put(name, value);
        return (B) this;
    }

    /** What was not set has its default. */
    public final Q build() {
        try {
            return Records.fromTree(arguments, request);
        } catch (Json.MalformedException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
