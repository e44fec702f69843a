package dev.coppice.web;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpServer;
import dev.coppice.command.Commands;
import dev.coppice.config.CoppiceException;
import dev.coppice.page.Page;
import dev.coppice.registry.Arg;
import dev.coppice.registry.BackgroundIndexer;
import dev.coppice.registry.Dispatcher;
import dev.coppice.registry.Help;
import dev.coppice.registry.ServingCommand;
import dev.coppice.registry.Session;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** {@code coppice serve}. */
public final class ServeCommand extends ServingCommand<ServeCommand.Request> {
    private static final int DEFAULT_PORT = 7878;
    private static final int SHORTEST_TOKEN = 16;

    /** What to serve, and where. */
    public record Request(
            @Arg(value = Help.KBS, label = "<kb>") List<String> kbPath,
            @Arg(Help.ALL) boolean all,

            @Arg(value = "The port; 7878 by default, and 0 for any free one.", label = "N") @Nullable
            Integer port,

            @Arg(
                    value = "The address; 127.0.0.1 by default. Any but a loopback one needs a token in COPPICE_TOKEN.",
                    label = "ADDRESS",
                    alias = "--host")
            @Nullable
            String bind,

            @Arg(Help.NO_PLUGINS) boolean noPlugins) {}

    private record Listening(String url) {}

    public ServeCommand() {
        super("serve", "Serve a web page, a JSON API and MCP over HTTP, and keep the indexes fresh.", Request.class);
    }

    @Override
    protected void serve(Request request, Session session) throws IOException {
        InetSocketAddress address = address(request);
        String token = session.environment().variable("COPPICE_TOKEN").orElse(null);
        boolean loopback = address.getAddress().isLoopbackAddress();
        if (!loopback && (token == null || token.length() < SHORTEST_TOKEN)) {
            throw CoppiceException.refused(
                    "token_required",
                    "Other machines could reach " + request.bind + ", and read every indexed file.",
                    "Set COPPICE_TOKEN to a secret of at least " + SHORTEST_TOKEN
                            + " characters, or leave --bind out.");
        }
        List<Path> kbs = session.kbs().use(request.kbPath, request.all, true);
        HttpServer server = bind(address);
        try (BackgroundIndexer indexer = new BackgroundIndexer(session, kbs, null, request.noPlugins, _ -> {});
                Dispatcher dispatcher = new Dispatcher(Commands.standard(), session);
                Page page = new Page(session, indexer)) {
            server.createContext("/", new Routes(dispatcher, page, indexer, new Gate(loopback, token)));
            server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
            server.start();
            String host = address.getAddress().getHostAddress();
            String url = "http://" + (host.contains(":") ? "[" + (loopback ? "::1" : host) + "]" : host) + ":"
                    + server.getAddress().getPort() + "/";
            session.console().result(new Listening(url), "Serving " + url);
            awaitStop(session.console()::stopRequested);
        } finally {
            server.stop(1);
        }
    }

    private static InetSocketAddress address(Request request) {
        try {
            return new InetSocketAddress(
                    InetAddress.getByName(requireNonNullElse(request.bind, "127.0.0.1")),
                    requireNonNullElse(request.port, DEFAULT_PORT));
        } catch (UnknownHostException | IllegalArgumentException e) {
            throw CoppiceException.usage(
                    "invalid_argument",
                    "That is not an address and a port: " + e.getMessage() + ".",
                    "Correct --bind or --port.");
        }
    }

    /** The JDK's server takes its limits from system properties: seconds to receive and to send, and connections. */
    private static HttpServer bind(InetSocketAddress address) throws IOException {
        Map.of(
                        "sun.net.httpserver.maxReqTime",
                        "20",
                        "sun.net.httpserver.maxRspTime",
                        "90",
                        "sun.net.httpserver.nodelay",
                        "true",
                        "jdk.httpserver.maxConnections",
                        "1000")
                .forEach(System.getProperties()::putIfAbsent);
        try {
            return HttpServer.create(address, 256);
        } catch (BindException e) {
            throw CoppiceException.failed(
                    "port_unavailable",
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage()
                            + ".",
                    "Choose another with --port.");
        }
    }
}
