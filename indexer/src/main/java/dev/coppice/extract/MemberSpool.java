package dev.coppice.extract;

import dev.coppice.config.Units;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a container's members, each into a numbered file. A member's name is only a label. */
public final class MemberSpool {
    private static final int MAX_NAME = 1000;

    /** What a file's members may still take, at every depth together, and what one of them may. */
    public record Allowance(int members, long bytes, long bytesEach) {
        public static final int MAX_MEMBERS = 250_000;
        public static final long MAX_BYTES = 1L << 30;
    }

    /** The member at index <i>n</i> is in the file named <i>n</i>, unless it has a failure. */
    public record Entry(String name, long size, @Nullable ExtractionException failure) {}

    /** Opens a member's content, which is not closed here. */
    public interface Content {
        InputStream open() throws Exception;
    }

    private final Path directory;
    private final Allowance allowance;
    private final Runnable progress;
    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final byte[] block = new byte[1 << 16];
    private long bytes;

    public MemberSpool(Path directory, Allowance allowance, Runnable progress) {
        this.directory = directory;
        this.allowance = allowance;
        this.progress = progress;
    }

    /** Refuses at once a container that says it holds too much. */
    public void expect(long members, long moreBytes) throws ExtractionException {
        if (entries.size() + members > allowance.members)
            throw new ExtractionException(
                    Reason.EXPANDS_TOO_FAR, "its file holds more than " + Allowance.MAX_MEMBERS + " members");
        if (moreBytes < 0 || bytes + moreBytes > allowance.bytes)
            throw new ExtractionException(
                    Reason.EXPANDS_TOO_FAR, "its file expands to more than " + Units.formatSize(Allowance.MAX_BYTES));
    }

    /** Whether a member that says it has this size would be read. */
    public boolean admits(long size) {
        return size <= allowance.bytesEach;
    }

    /** A member that cannot be read is recorded as that. The size is what the container says, or negative. */
    public void add(String name, long size, Content content) throws ExtractionException {
        expect(1, 0);
        progress.run();
        String label = label(name);
        Path file = directory.resolve(Integer.toString(entries.size()));
        long before = bytes;
        ExtractionException failure;
        try (OutputStream out = Files.newOutputStream(file)) {
            failure = admits(size) ? copy(content, out) : tooLarge();
        } catch (IOException e) {
            throw Failures.scratchFailed(e);
        }
        entries.add(new Entry(label, bytes - before, failure));
    }

    /** Records a member that cannot be opened. */
    public void refuse(String name, ExtractionException failure) throws ExtractionException {
        expect(1, 0);
        entries.add(new Entry(label(name), 0, failure));
    }

    /** Returns the member's own failure, and throws any other. */
    private @Nullable ExtractionException copy(Content content, OutputStream out)
            throws IOException, ExtractionException {
        InputStream in = null;
        for (long size = 0; admits(size); ) {
            int read;
            try {
                if (in == null) in = content.open();
                read = in.read(block);
            } catch (Exception e) {
                return Failures.explain(e, "a member");
            }
            if (read < 0) return null;
            expect(0, read);
            out.write(block, 0, read);
            size += read;
            bytes += read;
            progress.run();
        }
        return tooLarge();
    }

    private ExtractionException tooLarge() {
        return new ExtractionException(
                Reason.TOO_LARGE,
                "it expands to more than " + Units.formatSize(allowance.bytesEach) + "; see limits.max_file_size");
    }

    /** A name that no other member has, without a leading slash or control characters. */
    private String label(String written) {
        String name = Normalizer.normalize(written, Normalizer.Form.NFC)
                .replace('\\', '/')
                .replaceAll("\\p{Cntrl}", " ")
                .replaceFirst("^(?:\\.?/)++", "");
        if (name.length() > MAX_NAME) name = name.substring(name.offsetByCodePoints(name.length(), -MAX_NAME / 2));
        if (name.isBlank()) name = "unnamed";
        int dot = name.lastIndexOf('.') > name.lastIndexOf('/') + 1 ? name.lastIndexOf('.') : name.length();
        String label = name;
        for (int number = entries.size() + 1; !names.add(label); number++)
            label = name.substring(0, dot) + " (" + number + ")" + name.substring(dot);
        return label;
    }

    public List<Entry> entries() {
        return entries;
    }
}
