package dev.coppice.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.command.Commands;
import dev.coppice.json.Json;
import dev.coppice.registry.Arg;
import dev.coppice.registry.BackgroundIndexer;
import dev.coppice.registry.Dispatcher;
import dev.coppice.registry.Help;
import dev.coppice.registry.InputLines;
import dev.coppice.registry.ServingCommand;
import dev.coppice.registry.Session;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** {@code coppice mcp}. The lines are carried here, because the SDK's stdio transport drops replies at the end of input. */
public final class McpCommand extends ServingCommand<McpCommand.Request> {
    /** Which KBs to serve. */
    public record Request(
            @Arg(value = Help.KBS, label = "<kb>") List<String> kbPath,
            @Arg(Help.ALL) boolean all,
            @Arg(Help.NO_PLUGINS) boolean noPlugins,

            @Arg("Answer in numbered plain lines, which cost an agent far less than JSON.")
            boolean compact) {}

    public McpCommand() {
        super("mcp", "Serve knowledge bases to an agent over stdio, and keep their indexes fresh.", Request.class);
    }

    @Override
    protected void serve(Request request, Session session) throws IOException {
        List<Path> kbs = session.kbs().use(request.kbPath, request.all, true);
        PrintStream out = session.console().out();
        // Closed in reverse, so every request that was read is answered before anything else shuts down.
        try (BackgroundIndexer indexer = new BackgroundIndexer(session, kbs, null, request.noPlugins, _ -> {});
                Dispatcher dispatcher = new Dispatcher(Commands.standard(), session);
                ExecutorService requests = Executors.newVirtualThreadPerTaskExecutor()) {
            McpEndpoint endpoint = new McpEndpoint(dispatcher, indexer, request.compact);
            Consumer<String> send = reply -> {
                out.print(reply + "\n");
                out.flush();
            };
            Map<Object, AtomicBoolean> cancelled = new ConcurrentHashMap<>();
            InputLines.forEach(session.console(), line -> {
                String text = line.orElse(null);
                // Only a tool call can take long; the rest are answered in the order asked.
                if (text == null) send.accept(McpEndpoint.tooLarge());
                else if (text.contains("tools/call")) {
                    Object id = at(text, "id");
                    AtomicBoolean isCancelled = new AtomicBoolean();
                    cancelled.put(id, isCancelled);
                    requests.execute(() -> {
                        endpoint.answer(text, isCancelled::get)
                                .filter(_ -> !isCancelled.get())
                                .ifPresent(send);
                        cancelled.remove(id, isCancelled);
                    });
                } else {
                    if (at(text, "method").equals("notifications/cancelled"))
                        Optional.ofNullable(cancelled.get(at(text, "params", "requestId")))
                                .ifPresent(call -> call.set(true));
                    endpoint.answer(text, () -> false).ifPresent(send);
                }
            });
        }
    }

    /** An empty string where the message has no such field. Answering it reports anything that is wrong with it. */
    private static Object at(String message, String... keys) {
        try {
            return requireNonNullElse(Json.at(Json.parseObject(message), keys), "");
        } catch (Json.MalformedException e) {
            return "";
        }
    }
}
