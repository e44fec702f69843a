package dev.coppice.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.coppice.page.Originals;
import dev.coppice.scan.Found;
import dev.coppice.scan.KbFiles;
import java.io.IOException;
import java.util.Optional;

/** Sends a KB's file so that it can never run in the page's origin. */
final class FileReply {
    private FileReply() {}

    static void send(Found.Wanted file, boolean download, HttpExchange exchange) throws IOException {
        Optional<String> type = Originals.typeOf(file.path());
        String name = file.path().substring(file.path().lastIndexOf('/') + 1);
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", type.orElse("application/octet-stream"));
        headers.set(
                "Content-Disposition",
                (download || type.isEmpty() ? "attachment" : "inline") + "; filename*=UTF-8''"
                        + java.net.URLEncoder.encode(name, UTF_8)
                                .replace("+", "%20")
                                .replace("*", "%2A"));
        // A browser's PDF viewer has an origin of its own, and does not start in a sandbox.
        headers.set(
                "Content-Security-Policy",
                "default-src 'none'; style-src 'unsafe-inline'; media-src 'self'; frame-ancestors 'none'"
                        + (type.equals(Optional.of("application/pdf")) ? "" : "; sandbox"));
        boolean isHead = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(
                200, isHead || file.stat().size() == 0 ? -1 : file.stat().size());
        if (!isHead) KbFiles.copy(file, exchange.getResponseBody());
    }
}
