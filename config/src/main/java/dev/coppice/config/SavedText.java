package dev.coppice.config;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.glaforge.i18n.io.SmartEncodingInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decodes a small settings file however an editor saved it: with a BOM, as UTF-16, or with any line ending. */
public final class SavedText {
    private SavedText() {}

    public static String decode(byte[] bytes) {
        // The library passes over the last six bytes of its buffer.
        try (Reader text = new SmartEncodingInputStream(
                        new ByteArrayInputStream(bytes), bytes.length + 8, Charset.forName("windows-1252"), true)
                .getReader()) {
            return text.readAllAsString().replace("\r\n", "\n").replace('\r', '\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a file that anyone may have put there: no link is followed, and no pipe or device is opened. */
    public static String readUntrusted(Path file, int maxBytes) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) throw new IOException(file + ": not a regular file");
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) throw new IOException(file + ": larger than " + Units.formatSize(maxBytes));
            return decode(bytes);
        }
    }
}
