package dev.coppice.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.IndexLocation;
import dev.coppice.config.Key;
import dev.coppice.config.Setting;
import dev.coppice.config.Settings;
import dev.coppice.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One KB's directory under {@code index_dir}, and who may read it. */
public final class IndexHome {
    private static final int SET_GROUP_ID_AND_READ = 0b010_111_101_000;

    private final Path directory;
    private final Path kb;
    private final @Nullable Setting<String> group;

    public IndexHome(Settings settings) {
        this(settings, Shard.WHOLE);
    }

    /** Each shard has a lock and a record of its own, so that one machine can run several. */
    public IndexHome(Settings settings, Shard shard) {
        Path whole = IndexLocation.of(settings);
        directory = shard.count() == 1 ? whole : whole.resolve("shard-" + shard.number() + "-of-" + shard.count());
        kb = settings.kb();
        group = settings.find(Key.INDEX_GROUP).orElse(null);
    }

    public Path directory() {
        return directory;
    }

    public Path kb() {
        return kb;
    }

    public IndexErrors errors() {
        return new IndexErrors(directory, kb);
    }

    /** For a run's temporary files; each run clears it. */
    public Path scratch() {
        return directory.resolve("tmp");
    }

    /** Where a scheduled job writes. */
    public Path log() {
        return directory.resolve("schedule.log");
    }

    /** Tells a part that is not there from one that this user may not see. */
    public boolean holds(Path part) {
        if (Files.isDirectory(part)) return true;
        if (Files.notExists(part) || !Files.isDirectory(requireNonNull(directory.getParent()))) return false;
        throw errors().notPermitted();
    }

    public void create() throws IOException {
        if (Files.isSymbolicLink(directory)) {
            throw CoppiceException.refused(
                    "index_is_a_link",
                    directory + " is a link, so writing the index would write somewhere else.",
                    "Delete the link, and set index_dir to move an index.");
        }
        Path parent = requireNonNull(directory.getParent());
        boolean parentIsNew = !Files.exists(parent);
        Files.createDirectories(requireNonNullElse(parent.getParent(), parent));
        SafeFiles.createPrivateDirectories(directory);
        if (parentIsNew && group != null) applyPermissions(parent, groupPrincipal(group), false);
    }

    /** Makes everything the owner's alone, or readable by {@code index_group} too, whatever the umask is. */
    public void applyPermissions() throws IOException {
        if (SafeFiles.POSIX) applyPermissions(directory, group == null ? null : groupPrincipal(group), true);
    }

    private void applyPermissions(Path path, @Nullable GroupPrincipal readers, boolean recursive) throws IOException {
        try {
            PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
            boolean isDirectory = Files.isDirectory(path);
            if (readers != null) view.setGroup(readers);
            if (readers != null && isDirectory) Files.setAttribute(path, "unix:mode", SET_GROUP_ID_AND_READ);
            else SafeFiles.setMode(path, isDirectory ? "rwx------" : readers != null ? "rw-r-----" : "rw-------");
            for (Path entry : isDirectory && recursive ? SafeFiles.list(path) : List.<Path>of()) {
                if (!entry.endsWith(scratch().getFileName()) && !Files.isSymbolicLink(entry))
                    applyPermissions(entry, readers, true);
            }
        } catch (NoSuchFileException e) {
            // Merged away meanwhile.
        }
    }

    private GroupPrincipal groupPrincipal(Setting<String> name) throws IOException {
        try {
            return directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByGroupName(name.value());
        } catch (UserPrincipalNotFoundException e) {
            throw CoppiceException.usage(
                    "config_invalid", "There is no group " + name.value() + ".", "Correct " + name.source() + ".");
        }
    }
}
