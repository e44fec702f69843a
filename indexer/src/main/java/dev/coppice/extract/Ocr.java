package dev.coppice.extract;

import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import java.nio.file.Path;

/**
 * How scans are recognised.
 *
 * @param program Tesseract, which has passed the guard
 * @param languages as its {@code -l} takes them
 * @param cache has a directory for each scanned file, which holds a text for each page
 * @param owner the hash of the KB's file that is or holds the scan; an entry is kept while one of its owners is indexed
 */
public record Ocr(Path program, String languages, Path cache, String owner) {
    /** An entry's empty files whose names begin so say who its owners are. */
    public static final String OWNER = "of-";

    public Ocr ownedBy(String hash) {
        return new Ocr(program, languages, cache, hash);
    }

    /** For a scan that has been read without recognising it. */
    public static ExtractionException needed(String what) {
        return new ExtractionException(
                Reason.NO_TEXT,
                what + "; with ocr.enabled = true in your config, Tesseract reads scans at the end of a run");
    }
}
