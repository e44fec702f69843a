package dev.coppice.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.cli.Outcome;
import dev.coppice.cli.Sandbox;
import dev.coppice.cli.Tools;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A real {@code coppice serve}. */
public final class Served implements AutoCloseable {
    public final String url;
    private final Process process;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Served(Sandbox box) throws IOException {
        ProcessBuilder builder = box.launcher("serve", box.kb, "--port", 0, "--json");
        // A test's server ends before the optimising compiler pays.
        builder.environment().putIfAbsent("COPPICE_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        url = new Outcome(0, String.valueOf(process.inputReader(UTF_8).readLine()), "").text("url");
    }

    /** The status stands as the exit code. A body makes it a POST. */
    public Outcome request(String path, String body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
        if (body != null) request.POST(HttpRequest.BodyPublishers.ofString(body));
        if (headers.length > 0) request.headers(headers);
        HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Outcome(
                response.statusCode(), response.body(), response.headers().map().toString());
    }

    public Outcome get(String path) throws Exception {
        return request(path, null);
    }

    public void awaitFresh() throws Exception {
        Tools.await("the first run", () -> get("health").text("fresh").equals("true"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
