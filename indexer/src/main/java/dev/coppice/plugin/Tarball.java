package dev.coppice.plugin;

import dev.coppice.config.Units;
import dev.coppice.files.SafeFiles;
import dev.coppice.grammars.state.InvalidPluginException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Unpacks a package as npm and the forges publish them. */
final class Tarball {
    private static final long MAX_BYTES = 1L << 30;

    private Tarball() {}

    /** Writes its regular files alone, so that no link can lead out. Returns the one folder that it holds, or else the directory. */
    static Path unpack(Path archive, Path directory) throws IOException, InvalidPluginException {
        long bytes = 0;
        try (InputStream file = Files.newInputStream(archive);
                TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(file, 1 << 16))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path target = directory.resolve(entry.getName()).normalize();
                if (!target.startsWith(directory))
                    throw new InvalidPluginException("its entry " + entry.getName() + " would lie outside it");
                if (!entry.isFile() || entry.isSymbolicLink() || entry.isLink() || target.equals(directory)) continue;
                bytes += entry.getRealSize();
                if (bytes > MAX_BYTES)
                    throw new InvalidPluginException("it expands to more than " + Units.formatSize(MAX_BYTES));
                Files.createDirectories(Objects.requireNonNull(target.getParent()));
                Files.copy(tar, target, StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (ZipException | EOFException e) {
            throw new InvalidPluginException("it is neither a folder nor a whole .tgz");
        }
        List<Path> top = SafeFiles.list(directory);
        return top.size() == 1 && Files.isDirectory(top.getFirst()) ? top.getFirst() : directory;
    }
}
