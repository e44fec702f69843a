package dev.coppice.store.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Environment;
import dev.coppice.config.Key;
import dev.coppice.config.RealPath;
import dev.coppice.config.SavedText;
import dev.coppice.config.Setting;
import dev.coppice.config.Settings;
import dev.coppice.extract.Headings;
import dev.coppice.json.Json;
import dev.coppice.query.Deadline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Speaks to a cluster over HTTP, and tries again when it is busy or away. Thread-safe. */
final class Cluster implements AutoCloseable {
    private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration STALL = Duration.ofSeconds(15);
    private static final long POLL_MILLIS = 100;
    private static final Duration BRIEF = Duration.ofSeconds(2);
    private static final long LONGEST_PAUSE_MILLIS = 4000;

    /** A status with its parsed body. */
    record Reply(int status, Map<String, @Nullable Object> body) {
        @Nullable
        Object at(String... keys) {
            return Json.at(body, keys);
        }

        List<?> list(String... keys) {
            return Json.listAt(body, keys);
        }
    }

    /** A failure that may pass. */
    static final class TransientException extends Exception {
        private static final long serialVersionUID = 1;

        TransientException(String message) {
            super(message);
        }
    }

    interface Attempt<T> {
        T run() throws TransientException;
    }

    final String url;
    private final Setting<String> setting;
    private final HttpClient client;
    private final @Nullable String authorization;
    private volatile Duration patience = BRIEF;

    Cluster(Settings settings) {
        setting = settings.setting(Key.STORE_URL);
        url = setting.value().replaceFirst("/+$", "");
        authorization = authorization(settings.environment());
        if (authorization != null && !url.matches("https:.*|http://(localhost|127(\\.\\d+){3}|\\[::1])([:/].*)?")) {
            throw CoppiceException.refused(
                    "store_insecure",
                    "The password would travel to " + url + " unencrypted.",
                    "Use https in " + setting.source() + ".");
        }
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        settings.find(Key.STORE_CA_FILE).ifPresent(file -> builder.sslContext(trusting(file, settings.kb())));
        client = builder.build();
    }

    private static @Nullable String authorization(Environment environment) {
        String user = environment.variable("COPPICE_STORE_USER").orElse(null);
        if (user == null) return null;
        String password = environment.variable("COPPICE_STORE_PASSWORD").orElse(null);
        try {
            Optional<String> file = environment.variable("COPPICE_STORE_PASSWORD_FILE");
            if (file.isPresent())
                password = SavedText.decode(Files.readAllBytes(environment.resolve(file.get())))
                        .lines()
                        .findFirst()
                        .orElse("");
        } catch (IOException e) {
            throw CoppiceException.usage(
                    "store_credentials",
                    "Cannot read " + CoppiceException.describe(e) + ".",
                    "Correct COPPICE_STORE_PASSWORD_FILE.");
        }
        if (password == null)
            throw CoppiceException.usage(
                    "store_credentials",
                    "COPPICE_STORE_USER is set, but no password is.",
                    "Set COPPICE_STORE_PASSWORD or COPPICE_STORE_PASSWORD_FILE.");
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    private static SSLContext trusting(Setting<Path> file, Path kb) {
        if (RealPath.touches(file.value(), kb)) {
            throw CoppiceException.refused(
                    "store_insecure",
                    file.value() + " is inside the knowledge base, whose writers could then choose the server.",
                    "Move it, and change " + file.source() + ".");
        }
        try (InputStream in = Files.newInputStream(file.value())) {
            KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
            roots.load(null, null);
            for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(in))
                roots.setCertificateEntry("root" + roots.size(), root);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(roots);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw CoppiceException.usage(
                    "config_invalid",
                    "Cannot read certificates from " + file.value() + " (" + e.getMessage() + ").",
                    "Point " + file.source() + " at a PEM file.");
        }
    }

    /** A search fails at once, but a run that has begun waits for a cluster to restart. Returns the earlier limit. */
    Duration waitUpTo(Duration longest) {
        Duration earlier = patience;
        patience = longest;
        return earlier;
    }

    /** Any status but success and the {@code expected} ones is a failure. */
    Reply call(String method, String path, @Nullable Object body, int... expected) {
        byte[] bytes = body == null ? new byte[0] : Json.write(body).getBytes(UTF_8);
        return retrying(() -> send(method, path, bytes, expected));
    }

    <T> T retrying(Attempt<T> attempt) {
        long giveUp = System.nanoTime() + patience.toNanos();
        for (long pause = 100; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MILLIS)) {
            try {
                return attempt.run();
            } catch (TransientException e) {
                if (System.nanoTime() > giveUp) {
                    // The run is over, and recording that should not wait as long again.
                    patience = BRIEF;
                    throw CoppiceException.failed(
                            "store_unavailable",
                            "The cluster at " + url + " is not available: " + e.getMessage() + ".",
                            "Check that it is running and has disk space, and " + setting.source()
                                    + ". Then run the command again.");
                }
                // Uneven, so that indexers that were turned away together do not come back together.
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause / 2, pause) * 1_000_000);
            }
        }
    }

    Reply send(String method, String path, byte[] body, int... expected) throws TransientException {
        return send(method, path, body, Deadline.NONE, expected);
    }

    Reply send(String method, String path, byte[] body, Deadline deadline, int... expected) throws TransientException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + "/" + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (authorization != null) request.header("Authorization", authorization);
        try {
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            int status = exchange(request.build(), reply, deadline);
            return judge(status, reply.toString(UTF_8), expected);
        } catch (IOException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof GeneralSecurityException) {
                    throw CoppiceException.refused(
                            "store_untrusted",
                            "The certificate of " + url + " cannot be verified: " + cause.getMessage() + ".",
                            "If it comes from your own authority, name that one's certificate in store.ca_file.");
                }
            }
            throw new TransientException(
                    e instanceof ConnectException ? "nothing accepts the connection" : CoppiceException.describe(e));
        } catch (InterruptedException e) {
            throw new CancellationException("interrupted");
        }
    }

    /** Returns the status. The client's own timeout covers only the headers, so the whole exchange is watched here. */
    private int exchange(HttpRequest request, ByteArrayOutputStream reply, Deadline deadline)
            throws IOException, InterruptedException {
        long started = System.nanoTime();
        AtomicLong giveUp = new AtomicLong(started + REQUEST_TIMEOUT.toNanos());
        Runnable heard =
                () -> giveUp.set(Math.min(System.nanoTime() + STALL.toNanos(), started + REQUEST_TIMEOUT.toNanos()));
        // Not sendAsync, whose reply waits for a thread of the common pool, and the caller may hold the only one.
        FutureTask<HttpResponse<Void>> response = new FutureTask<>(() -> client.send(request, _ -> {
            heard.run();
            return HttpResponse.BodySubscribers.ofByteArrayConsumer(part -> {
                heard.run();
                part.ifPresent(reply::writeBytes);
            });
        }));
        Thread.startVirtualThread(response);
        try {
            while (System.nanoTime() - giveUp.get() < 0) {
                try {
                    return response.get(POLL_MILLIS, TimeUnit.MILLISECONDS).statusCode();
                } catch (TimeoutException e) {
                    deadline.check();
                }
            }
            throw new IOException("its reply stalled");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } finally {
            response.cancel(true);
        }
    }

    private Reply judge(int status, String body, int... expected) throws TransientException {
        if (status == 401)
            throw CoppiceException.failed(
                    "store_credentials",
                    url + " does not accept these credentials.",
                    "Set COPPICE_STORE_USER and COPPICE_STORE_PASSWORD.");
        if (mayPass(status)) throw new TransientException("status " + status + ", " + Headings.shorten(body));
        if (status / 100 != 2 && IntStream.of(expected).noneMatch(other -> other == status))
            throw rejected(status, body);
        try {
            Reply reply = new Reply(status, Json.parseObject(body));
            requireComplete(reply.body);
            return reply;
        } catch (Json.MalformedException e) {
            throw CoppiceException.failed(
                    "store_rejected",
                    url + " does not answer as OpenSearch does.",
                    "Correct " + setting.source() + ".");
        }
    }

    /** OpenSearch reports a partial answer with status 200. */
    static void requireComplete(@Nullable Object reply) throws TransientException {
        boolean shardsFailed = Json.at(reply, "_shards", "failed") instanceof Integer failed
                && failed > 0
                && Json.at(reply, "result") == null;
        if (shardsFailed
                || Objects.equals(Json.at(reply, "timed_out"), true)
                || !Json.listAt(reply, "failures").isEmpty()) {
            throw new TransientException("it answered only in part, "
                    + Headings.shorten(Json.write(Json.at(reply, shardsFailed ? "_shards" : "failures"))));
        }
    }

    static boolean mayPass(int status) {
        return status == 429 || status >= 500;
    }

    CoppiceException rejected(int status, String body) {
        return CoppiceException.failed(
                "store_rejected",
                "The cluster at " + url + " refused a request with status " + status + ": " + Headings.shorten(body),
                "Check this user's rights there, and the cluster's log. The next run completes the index.");
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
