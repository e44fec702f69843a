package dev.coppice.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.config.CoppiceException;
import dev.coppice.registry.Session;
import dev.coppice.scan.Entry;
import dev.coppice.scan.Found;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The bytes of searchable files. A picture or a new tab cannot send a token, so each address carries a key to one file. */
public final class Originals {
    /** Browsers show these without running anything in the page's origin. All else is downloaded. */
    private static final Map<String, String> SHOWN = Map.ofEntries(
            Map.entry("pdf", "application/pdf"),
            Map.entry("png", "image/png"),
            Map.entry("jpg", "image/jpeg"),
            Map.entry("jpeg", "image/jpeg"),
            Map.entry("gif", "image/gif"),
            Map.entry("webp", "image/webp"),
            Map.entry("avif", "image/avif"),
            Map.entry("bmp", "image/bmp"),
            Map.entry("svg", "image/svg+xml"),
            Map.entry("mp3", "audio/mpeg"),
            Map.entry("ogg", "audio/ogg"),
            Map.entry("mp4", "video/mp4"),
            Map.entry("webm", "video/webm"));

    private static final String HMAC = "HmacSHA256";

    private final Session session;
    private final byte[] secret = new byte[32];

    Originals(Session session) {
        this.session = session;
        new java.security.SecureRandom().nextBytes(secret);
    }

    /** Empty for a file that is only to be downloaded. */
    public static Optional<String> typeOf(String path) {
        return Optional.ofNullable(
                SHOWN.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)));
    }

    String addressOf(Path kb, String path) {
        return "file?kb=" + URLEncoder.encode(kb.toString(), UTF_8) + "&path=" + URLEncoder.encode(path, UTF_8)
                + "&key=" + key(kb.toString(), path);
    }

    /** The file as it is now. Reading it follows no link. */
    public Found.Wanted find(String kb, String path, String key) throws IOException {
        if (!MessageDigest.isEqual(key.getBytes(UTF_8), key(kb, path).getBytes(UTF_8)))
            throw CoppiceException.refused(
                    "forbidden_key",
                    "This address is not one that the server has given since it started.",
                    "Open the file from the page again.");
        return session.reading().document(kb, path, document -> {
            Path root = document.kb().settings().kb();
            Path file = root.resolve(document.file().path());
            if (!Files.isRegularFile(file) || !file.toRealPath().equals(file))
                throw CoppiceException.usage(
                        "not_found",
                        path + " is gone, or is reached through a link.",
                        "Open it on the machine that holds it.");
            return new Found.Wanted(document.file().path(), Entry.at(file).stat(), root, file);
        });
    }

    private String key(String kb, String path) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(secret, HMAC));
            return HexFormat.of().formatHex(mac.doFinal((kb + "\0" + path).getBytes(UTF_8)), 0, 16);
        } catch (GeneralSecurityException e) {
            throw new LinkageError("every JDK has " + HMAC, e);
        }
    }
}
