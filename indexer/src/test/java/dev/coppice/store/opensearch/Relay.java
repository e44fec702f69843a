package dev.coppice.store.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

/** Stands between coppice and the real server, so that a test can see requests and get in their way. */
final class Relay implements AutoCloseable {
    record Request(String path, byte[] body, String authorization) {
        boolean isBulk() {
            return path.contains("/_bulk");
        }
    }

    record Answer(int status, String body) {}

    interface Meddling {
        /** Null lets the request through. */
        Answer answer(Request request) throws Exception;
    }

    /** Begins a reply, and never ends it. */
    static final Answer STALL = new Answer(200, "{\"items\": [");

    private final CountDownLatch closed = new CountDownLatch(1);
    final String url;
    volatile Meddling meddling = _ -> null;
    private final HttpServer listener;

    Relay(Server server, SSLContext tls) throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        listener = tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0);
        if (listener instanceof HttpsServer secure) secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        url = (tls == null ? "http" : "https") + "://127.0.0.1:"
                + listener.getAddress().getPort();
        listener.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        listener.createContext("/", exchange -> {
            try (exchange) {
                Request request = new Request(
                        exchange.getRequestURI().toString(),
                        exchange.getRequestBody().readAllBytes(),
                        exchange.getRequestHeaders().getFirst("Authorization"));
                Answer answer = meddling.answer(request);
                if (answer == null) {
                    HttpResponse<String> real = server.send(exchange.getRequestMethod(), request.path, request.body);
                    answer = new Answer(real.statusCode(), real.body());
                }
                exchange.sendResponseHeaders(answer.status, 0);
                exchange.getResponseBody().write(answer.body.getBytes(UTF_8));
                if (answer.equals(STALL)) {
                    exchange.getResponseBody().flush();
                    closed.await();
                }
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        listener.start();
    }

    @Override
    public void close() {
        closed.countDown();
        listener.stop(0);
    }
}
