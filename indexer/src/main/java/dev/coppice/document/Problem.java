package dev.coppice.document;

import dev.coppice.json.OmitEmpty;
import org.jspecify.annotations.Nullable;

/**
 * A skipped or degraded file.
 *
 * @param member the document within it, if the problem is that one's alone
 */
public record Problem(
        String path,
        Reason reason,
        String detail,
        @OmitEmpty @Nullable String member) {
    public Problem(String path, Reason reason, String detail) {
        this(path, reason, detail, null);
    }
}
