package dev.coppice.install;

import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;

/** One step of a plan. A target is an absolute path, or {@link Targets#CRONTAB}. */
public sealed interface Change {
    /** Makes a target that does not exist. */
    record CreateFile(String target, byte[] content, String detail) implements Change {}

    /** Replaces a target, provided that it still is as the plan saw it. */
    record PatchFile(String target, byte[] before, byte[] after, String detail) implements Change {}

    /** Deletes a file or a link. */
    record RemoveFile(String target) implements Change {}

    /** Makes one directory, whose parent exists by then. */
    record CreateDirectory(Path path) implements Change {}

    /** Deletes a directory that is empty by then. */
    record RemoveDirectory(Path path) implements Change {}

    /** Keeps a private copy of a target's content. */
    record BackUp(String target, byte[] content, Path copy) implements Change {}

    /** Puts a copy back. */
    record Restore(String target, Path copy) implements Change {}

    /** Sets a mode such as {@code rwx------}. */
    record SetPermissions(Path path, String mode) implements Change {}

    /** Records what one installation wrote. */
    record WriteLedgerEntry(Ledger.Entry entry) implements Change {}

    /** Forgets an installation. */
    record RemoveLedgerEntry(String owner) implements Change {}

    /** Tells a scheduler of a change. Unless it {@code activates} a job, a failure is only a warning: the files are right. */
    record Run(List<String> command, boolean activates) implements Change {}

    /** Deletes an index that is not a file here. */
    record RemoveIndex(String location, Closeable deletion) implements Change {}

    /** Something that is already as it should be. */
    record NoOp(String target, String detail) implements Change {}

    /** Stops the whole plan. */
    record Refuse(Refusal reason, String target, String detail) implements Change {}
}
