package dev.coppice.extract.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import dev.coppice.extract.Failures;
import dev.coppice.extract.Formats;
import dev.coppice.extract.MemberSpool;
import dev.coppice.extract.Source;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Commons Compress, which Tika itself uses, is called directly here, so that each member can have its own reason. */
public final class ArchiveReader {
    private static final int BUFFER_BYTES = 1 << 16;

    private ArchiveReader() {}

    public static Document zip(Source source) throws Exception {
        MemberSpool members = source.members();
        try (ZipFile zip = openZip(source, "a zip archive")) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
            members.expect(
                    entries.size(),
                    entries.stream()
                            .mapToLong(ZipArchiveEntry::getSize)
                            .filter(members::admits)
                            .sum());
            for (ZipArchiveEntry entry : entries) {
                if (entry.isDirectory()) continue;
                String name = nameOf(entry);
                if (entry.isUnixSymlink()) members.refuse(name, link());
                else if (entry.getGeneralPurposeBit().usesEncryption()) members.refuse(name, Failures.encrypted());
                else members.add(name, entry.getSize(), () -> checked(zip.getInputStream(entry), entry.getCrc()));
            }
        }
        return Document.EMPTY;
    }

    /** Opens a zip archive, or a format that is one. */
    public static ZipFile openZip(Source source, String namedAs) throws IOException, ExtractionException {
        try {
            return ZipFile.builder().setPath(source.file()).get();
        } catch (IOException e) {
            throw source.head(2).equals("PK") ? Failures.truncated() : Failures.mislabelled(namedAs);
        }
    }

    /** Windows writes a name in its old code page, and macOS in UTF-8 without saying so. */
    private static String nameOf(ZipArchiveEntry entry) {
        if (entry.getNameSource() != ZipArchiveEntry.NameSource.NAME) return entry.getName();
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(entry.getRawName()))
                    .toString();
        } catch (CharacterCodingException e) {
            return new String(entry.getRawName(), Charset.forName("IBM437"));
        }
    }

    private static InputStream checked(InputStream member, long expected) {
        return new CheckedInputStream(member, new CRC32()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = super.read(bytes, offset, length);
                if (read >= 0) return read;
                close();
                if (getChecksum().getValue() != expected) throw new IOException("its checksum is wrong");
                return read;
            }
        };
    }

    public static Document tar(Source source) throws Exception {
        MemberSpool members = source.members();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(open(source), UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isCheckSumOK()) throw new IOException("a header's checksum is wrong");
                if (entry.isSymbolicLink() || entry.isLink()) members.refuse(entry.getName(), link());
                else if (entry.isFIFO() || entry.isCharacterDevice() || entry.isBlockDevice())
                    members.refuse(
                            entry.getName(), new ExtractionException(Reason.SPECIAL_FILE, "it is a FIFO or a device"));
                else if (!entry.isDirectory()) members.add(entry.getName(), entry.getRealSize(), () -> tar);
            }
            if (members.entries().isEmpty() && Files.size(source.file()) % 512 != 0)
                throw Failures.mislabelled("a tar archive");
        } catch (IOException | IllegalArgumentException e) {
            if (members.entries().isEmpty())
                throw source.head(262).endsWith("ustar") ? e : Failures.mislabelled("a tar archive");
            source.report(new ExtractionException(
                    Reason.TRUNCATED,
                    "nothing can be read after its member "
                            + members.entries().getLast().name() + "; get a complete copy"));
        }
        return Document.EMPTY;
    }

    public static Document sevenZip(Source source) throws Exception {
        if (!source.head(2).equals("7z")) throw Failures.mislabelled("a 7z archive");
        MemberSpool members = source.members();
        try (SevenZFile archive = SevenZFile.builder()
                .setPath(source.file())
                .setUseDefaultNameForUnnamedEntries(true)
                .get()) {
            List<SevenZArchiveEntry> entries = new ArrayList<>();
            archive.getEntries().forEach(entries::add);
            // Even a member that is too large has to be expanded to get at the next.
            members.expect(
                    entries.size(),
                    entries.stream().mapToLong(SevenZArchiveEntry::getSize).sum());
            for (SevenZArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (entry.isDirectory() || entry.isAntiItem()) continue;
                members.add(entry.getName(), entry.getSize(), () -> new InputStream() {
                    @Override
                    public int read() throws IOException {
                        return archive.read();
                    }

                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        return archive.read(bytes, offset, length);
                    }
                });
            }
        }
        return Document.EMPTY;
    }

    /** Goes by the content, since a download may have been unpacked or packed differently under the same name. */
    public static Document compressed(Source source) throws Exception {
        String head = source.head(6);
        try (InputStream packed = open(source);
                InputStream in = head.startsWith("\u001f\u008b")
                        ? new GZIPInputStream(packed, BUFFER_BYTES)
                        : head.startsWith("BZh")
                                ? new BZip2CompressorInputStream(packed, true)
                                : head.startsWith("\u00fd7zXZ")
                                        ? XZCompressorInputStream.builder()
                                                .setInputStream(packed)
                                                .setDecompressConcatenated(true)
                                                .get()
                                        : packed) {
            source.members().add(Formats.unwrapped(source.name()), -1, () -> in);
        }
        return Document.EMPTY;
    }

    private static InputStream open(Source source) throws IOException {
        return new BufferedInputStream(Files.newInputStream(source.file()), BUFFER_BYTES);
    }

    private static ExtractionException link() {
        return new ExtractionException(Reason.SYMLINK, "it is a link, and a link in an archive is never followed");
    }
}
