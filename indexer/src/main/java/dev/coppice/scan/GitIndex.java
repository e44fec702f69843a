package dev.coppice.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.coppice.analysis.Folding;
import dev.coppice.config.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/**
 * The paths in git's index, by gitformat-index(5), as {@link Glob#steps} spells them. JGit's reader refuses a split or
 * sparse index, and takes a path that it opens itself, through links.
 */
final class GitIndex {
    private static final int MAX_BYTES = 64 << 20;
    private static final int MAX_PATH = 4096;
    private static final int SIGNATURE = 0x44495243;
    private static final int SPLIT_EXTENSION = 0x6c696e6b;
    private static final int STAT_BYTES = 40;
    private static final int HAS_MORE_FLAGS = 0x4000;

    private GitIndex() {}

    static List<String> paths(Path file, int hashBytes) throws IOException {
        try {
            ByteBuffer in = read(file);
            List<String> paths = entries(in, hashBytes);
            while (in.remaining() > hashBytes) {
                int signature = in.getInt();
                ByteBuffer extension = in.slice(in.position() + Integer.BYTES, in.getInt());
                in.position(in.position() + extension.limit());
                if (signature == SPLIT_EXTENSION) paths.addAll(shared(file, extension, hashBytes));
            }
            return paths;
        } catch (BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | ArithmeticException e) {
            throw new IOException(file + " is damaged", e);
        }
    }

    private static ByteBuffer read(Path file) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || Files.size(file) > MAX_BYTES)
            throw new IOException(file + " is not a regular file of up to " + Units.formatSize(MAX_BYTES));
        try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            return ByteBuffer.wrap(in.readNBytes(MAX_BYTES));
        }
    }

    private static List<String> entries(ByteBuffer in, int hashBytes) {
        int version = in.getInt() == SIGNATURE ? in.getInt() : 0;
        if (version < 2 || version > 4) throw new IllegalArgumentException("version " + version);
        List<String> paths = new ArrayList<>();
        String path = "";
        long expanded = 0;
        for (int count = in.getInt(); count > 0; count--) {
            int start = in.position();
            in.position(start + STAT_BYTES + hashBytes);
            if ((in.getShort() & HAS_MORE_FLAGS) != 0) in.getShort();
            // Version 4 gives how much to drop from the end of the path before.
            String kept = version == 4 ? path.substring(0, path.length() - offset(in)) : "";
            int name = in.position();
            while (in.get() != 0) Objects.checkIndex(in.position() - name, MAX_PATH);
            byte[] bytes = new byte[in.position() - 1 - name];
            in.get(name, bytes);
            path = kept + new String(bytes, ISO_8859_1);
            expanded += path.length();
            Objects.checkIndex(expanded, MAX_BYTES);
            if (version < 4) in.position(start + ((in.position() - start + 7) & ~7));
            paths.add(
                    Folding.isAscii(path)
                            ? path
                            : String.join("/", Glob.steps(new String(path.getBytes(ISO_8859_1), UTF_8))));
        }
        return paths;
    }

    private static int offset(ByteBuffer in) {
        byte next = in.get();
        int value = next & 0x7f;
        while (next < 0) {
            next = in.get();
            value = Math.multiplyExact(value + 1, 128) | (next & 0x7f);
        }
        return value;
    }

    /** The entries of a split index's shared part, less those that its run-length bitmap marks as deleted. */
    private static List<String> shared(Path file, ByteBuffer link, int hashBytes) throws IOException {
        byte[] hash = new byte[hashBytes];
        link.get(hash);
        if (Arrays.equals(hash, new byte[hashBytes])) return List.of();
        List<String> paths =
                entries(read(file.resolveSibling("sharedindex." + HexFormat.of().formatHex(hash))), hashBytes);
        long entry = 0;
        for (int words = link.hasRemaining()
                        ? link.position(hashBytes + Integer.BYTES).getInt()
                        : 0;
                words > 0;
                words--) {
            long marker = link.getLong();
            long runEnd = entry + (marker >>> 1 & 0xffffffffL) * Long.SIZE;
            for (; (marker & 1) == 1 && entry < runEnd; entry++) paths.set(Math.toIntExact(entry), "");
            entry = runEnd;
            for (long literals = marker >>> 33; literals > 0; literals--, words--, entry += Long.SIZE) {
                for (long bits = link.getLong(); bits != 0; bits &= bits - 1)
                    paths.set(Math.toIntExact(entry + Long.numberOfTrailingZeros(bits)), "");
            }
        }
        return paths;
    }
}
