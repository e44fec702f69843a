package dev.coppice.scan;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What git's own files say of a working tree. Git is never run, since a repository's config can name programs. */
final class GitCheckout {
    private static final int MAX_SMALL_FILE = 1 << 20;

    private final Path gitDirectory;
    private final Path commonDirectory;
    private final int depth;
    private final Consumer<String> warnings;
    private @Nullable NavigableSet<String> tracked;

    /** The root lies {@code depth} steps down the paths that are asked about. */
    GitCheckout(Path root, int depth, Consumer<String> warnings) {
        this.depth = depth;
        this.warnings = warnings;
        // In a linked worktree or a submodule, .git is a file that says where the directory is.
        gitDirectory = pointedTo(root.resolve(".git"), "gitdir: ").orElse(root.resolve(".git"));
        commonDirectory = pointedTo(gitDirectory.resolve("commondir"), "").orElse(gitDirectory);
    }

    private static Optional<Path> pointedTo(Path file, String label) {
        try {
            return text(file)
                    .filter(text -> text.startsWith(label))
                    .map(text ->
                            file.resolveSibling(text.substring(label.length()).strip()));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> text(Path file) {
        try {
            return Files.isRegularFile(file, NOFOLLOW_LINKS)
                    ? Optional.of(SavedText.readUntrusted(file, MAX_SMALL_FILE))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    Path excludeFile() {
        return commonDirectory.resolve("info/exclude");
    }

    /** Whether git tracks the file, or anything in the directory. Its index is read when this is first asked. */
    synchronized boolean tracks(String[] steps, boolean isDirectory) {
        if (tracked == null) tracked = readIndex();
        String path = String.join("/", Arrays.asList(steps).subList(depth, steps.length));
        return isDirectory
                ? requireNonNullElse(tracked.ceiling(path + "/"), "").startsWith(path + "/")
                : tracked.contains(path);
    }

    private NavigableSet<String> readIndex() {
        Path index = gitDirectory.resolve("index");
        boolean sha256 = text(commonDirectory.resolve("config"))
                .filter(config -> Pattern.compile("(?im)^[ \t]*+objectformat[ \t]*+=[ \t]*+sha256")
                        .matcher(config)
                        .find())
                .isPresent();
        try {
            return new TreeSet<>(Files.exists(index) ? GitIndex.paths(index, sha256 ? 32 : 20) : List.of());
        } catch (IOException e) {
            warnings.accept("Files that git tracks despite an ignore rule are left out: " + CoppiceException.describe(e)
                    + ". `git status` there tells more.");
            return new TreeSet<>();
        }
    }
}
