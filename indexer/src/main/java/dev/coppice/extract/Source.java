package dev.coppice.extract;

import static java.util.Objects.requireNonNull;

import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Text;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file as its reader sees it, and the way to report what is not its text. */
public final class Source {
    private final String name;
    private final @Nullable Text text;
    private final @Nullable Path file;
    private final @Nullable MemberSpool members;
    private final Runnable progress;
    private @Nullable ExtractionException flaw;

    public Source(
            String name, @Nullable Text text, @Nullable Path file, @Nullable MemberSpool members, Runnable progress) {
        this.name = name;
        this.text = text;
        this.file = file;
        this.members = members;
        this.progress = progress;
    }

    public static Source of(String name, Text text) {
        return new Source(name, text, null, null, () -> {});
    }

    /** Only a label: nothing is opened by it. */
    public String name() {
        return name;
    }

    public Text text() {
        return requireNonNull(text);
    }

    /** A private copy of the file. */
    public Path file() {
        return requireNonNull(file);
    }

    public MemberSpool members() {
        return requireNonNull(members);
    }

    /** Starts the time limit afresh, as after each page, so that a long document is not taken for a hang. */
    public void progress() {
        progress.run();
    }

    /** Makes the file degraded: what was read of it is indexed, and it is listed with this reason. */
    public void report(ExtractionException itsFlaw) {
        if (flaw == null) flaw = itsFlaw;
    }

    Extraction extraction(Document document) {
        return new Extraction(document, members == null ? List.of() : members.entries(), flaw);
    }
}
