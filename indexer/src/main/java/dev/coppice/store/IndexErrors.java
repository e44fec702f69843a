package dev.coppice.store;

import dev.coppice.config.CoppiceException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.CorruptIndexException;

/** Words what can be wrong with one KB's index. */
public record IndexErrors(Path directory, Path kb) {
    public CoppiceException missing() {
        return CoppiceException.usage(
                "not_indexed",
                kb + " has not been indexed in " + directory.getParent() + ".",
                "Run: coppice index " + kb);
    }

    public CoppiceException corrupt(Exception cause) {
        return CoppiceException.failed(
                "index_corrupt", "The index in " + directory + " is damaged: " + cause.getMessage(), rebuildHint());
    }

    public CoppiceException ofAnother(String itsKb) {
        return CoppiceException.failed(
                "index_of_another_kb",
                "The index in " + directory + " belongs to " + itsKb + ", not to " + kb + ".",
                rebuildHint());
    }

    public CoppiceException tooNew(String what) {
        return CoppiceException.failed(
                "index_too_new",
                "The index in " + directory + " was written by a newer release: it has " + what + ".",
                "Upgrade coppice. Or replace it: coppice index --rebuild " + kb);
    }

    /** For a request that needs what an earlier release did not keep. */
    public CoppiceException outdated(String what) {
        return CoppiceException.usage(
                "index_outdated",
                "The index of " + kb + " was written by an earlier release, which did not keep " + what + ".",
                "Run: coppice index " + kb);
    }

    public CoppiceException notPermitted() {
        return CoppiceException.failed(
                "index_not_readable",
                "This user may not read the index in " + directory + ".",
                "Its owner can share it by setting index_group.");
    }

    /** Words a failure that came from reading or writing this index. */
    public CoppiceException explain(Throwable failure) {
        for (Throwable cause = failure;
                cause != null && !(failure instanceof CoppiceException);
                cause = cause.getCause()) {
            if (cause instanceof CorruptIndexException || cause instanceof EOFException)
                return corrupt((Exception) cause);
            if (cause instanceof IOException io) {
                CoppiceException worded = CoppiceException.failed(
                        "io_error",
                        "Cannot use the index in " + directory + ": " + CoppiceException.describe(io) + ".",
                        "The index is as it was at its last commit. Check the disk's free space and the permissions, then run the command again.");
                worded.initCause(failure);
                return worded;
            }
        }
        return CoppiceException.from(failure);
    }

    private String rebuildHint() {
        return "Your files are untouched. Make the index again: coppice index --rebuild " + kb;
    }
}
