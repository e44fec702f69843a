package dev.coppice.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.coppice.config.Environment;
import dev.coppice.config.Sha256;
import dev.coppice.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans installing and removing a set of entries, against what is there and what the ledger says is ours. */
public final class InstallPlanner {
    private static final Pattern SECRET = Pattern.compile(
            "(?i)://[^/\\s:@]+:[^/\\s@]+@|(?:token|secret|password|api_?key)[\"']?\\s*[=:]\\s*[\"']?(?!\\$)[^\\s\"',\\]]{4}|bearer [\\w.-]{8}");

    private final Environment environment;
    private final Targets targets;
    private final Ledger ledger;

    public InstallPlanner(Environment environment) throws IOException {
        this.environment = environment;
        targets = new Targets(environment);
        ledger = Ledger.read(environment);
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Installing again replaces what the owner installed before; {@code activation} runs if anything changed. */
    public ChangePlan install(
            String owner, Map<String, String> about, List<Placement> placements, List<List<String>> activation)
            throws IOException {
        Ledger.Entry previous = ledger.entry(owner).orElse(new Ledger.Entry(owner, about, List.of(), List.of()));
        List<Change> changes = new ArrayList<>();
        List<Ledger.Item> items = new ArrayList<>();
        for (Placement placement : placements) {
            Ledger.Item mine = previous.items().stream()
                    .filter(item -> item.target().equals(placement.target()))
                    .findFirst()
                    .orElse(null);
            try {
                place(owner, placement, mine, changes).ifPresent(items::add);
            } catch (Editor.UnreadableException e) {
                changes.add(unreadable(placement.target(), e));
            }
        }
        for (Ledger.Item old : previous.items()) {
            if (placements.stream().noneMatch(placement -> placement.target().equals(old.target())))
                takeOut(old, changes);
        }
        Ledger.Entry entry = new Ledger.Entry(owner, about, items, directories(changes, items));
        if (new ChangePlan(changes, List.of()).status() != ChangePlan.Status.WILL_CHANGE)
            return new ChangePlan(changes, List.of());
        // A first installation is entered before it is made, so that a crash leaves nothing that we cannot remove.
        changes.add(previous.items().isEmpty() ? 0 : changes.size(), new Change.WriteLedgerEntry(entry));
        activation.forEach(command -> changes.add(new Change.Run(command, true)));
        return new ChangePlan(changes, List.of());
    }

    private Optional<Ledger.Item> place(
            String owner, Placement placement, Ledger.@Nullable Item mine, List<Change> changes)
            throws IOException, Editor.UnreadableException {
        String target = placement.target();
        Editor editor = placement.slot().editor();
        String before = targets.read(target);
        String found = before == null ? null : editor.find(before);
        Change.Refuse refusal = refusal(placement, found, mine);
        if (refusal != null) {
            changes.add(refusal);
            return Optional.empty();
        }
        String entry = new String(placement.entry().getBytes(UTF_8), ISO_8859_1);
        String after = editor.add(before == null ? placement.seed() : editor.remove(before), entry);
        String written = requireNonNull(editor.find(after));
        if (mine != null && written.equals(found)) {
            changes.add(new Change.NoOp(target, "already installed"));
            return Optional.of(mine);
        }
        String backup = mine == null ? null : mine.backup();
        // A backup leads back only from a target that nobody else has changed since.
        boolean restorable =
                mine == null || (before != null && Sha256.of(before).equals(mine.targetSha256()));
        if (before == null) {
            if (!target.equals(Targets.CRONTAB)) createParents(Path.of(target), changes);
            changes.add(new Change.CreateFile(target, after.getBytes(ISO_8859_1), placement.entry()));
        } else {
            if (mine == null) {
                Path copy = environment
                        .configDirectory()
                        .resolve("backups")
                        .resolve(Sha256.of(owner + target).substring(0, 16));
                changes.add(new Change.BackUp(target, before.getBytes(ISO_8859_1), copy));
                backup = copy.toString();
            }
            changes.add(new Change.PatchFile(
                    target, before.getBytes(ISO_8859_1), after.getBytes(ISO_8859_1), placement.entry()));
        }
        boolean created =
                before == null || allItems().anyMatch(item -> item.target().equals(target) && item.created());
        return Optional.of(new Ledger.Item(
                target, placement.slot(), Sha256.of(written), restorable ? Sha256.of(after) : "", backup, created));
    }

    /** The config directory is there by the time that a plan is applied, since the lock is in it. */
    private void createParents(Path file, List<Change> changes) {
        ChangePlan.createDirectories(requireNonNull(file.getParent()), changes);
        changes.removeIf(change -> change instanceof Change.CreateDirectory create
                && environment.configDirectory().startsWith(create.path()));
    }

    private Change.@Nullable Refuse refusal(Placement placement, @Nullable String found, Ledger.@Nullable Item mine) {
        String target = placement.target();
        if (SECRET.matcher(placement.entry()).find()) {
            return new Change.Refuse(
                    Refusal.INLINE_SECRET,
                    target,
                    "The entry would hold a password or a token. Take it out of COPPICE_JAVA_OPTS and of any path or URL.");
        }
        if (found == null || (mine != null && Sha256.of(found).equals(mine.entrySha256()))) return null;
        if (SECRET.matcher(found).find()) {
            return new Change.Refuse(
                    Refusal.INLINE_SECRET,
                    target,
                    "Its coppice entry holds a password or a token, which replacing the entry would lose. Move that elsewhere, and delete the entry.");
        }
        if (mine != null) return edited(target);
        if (allItems()
                .anyMatch(item -> item.target().equals(target) && item.slot().equals(placement.slot()))) {
            return new Change.Refuse(
                    Refusal.OWNER_MISMATCH,
                    target,
                    "Its coppice entry belongs to another installation. Remove that one first.");
        }
        return new Change.Refuse(
                Refusal.USER_INSTALLED_ENTRY,
                target,
                "It has a coppice entry that coppice did not write. Delete that entry if you want this one in its place.");
    }

    /** Those made now, and those made for an earlier installation that this one shares. */
    private List<String> directories(List<Change> changes, List<Ledger.Item> items) {
        Stream<String> made = changes.stream()
                .flatMap(change -> change instanceof Change.CreateDirectory create
                        ? Stream.of(create.path().toString())
                        : Stream.empty());
        return Stream.concat(made, ledger.entries().stream().flatMap(entry -> entry.directories().stream()))
                .filter(directory ->
                        items.stream().anyMatch(item -> Path.of(item.target()).startsWith(directory)))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** {@code deactivation} runs first, while the files are still there. */
    public ChangePlan remove(String owner, List<List<String>> deactivation) throws IOException {
        Ledger.Entry entry = ledger.entry(owner).orElse(null);
        if (entry == null) return ChangePlan.of(new Change.NoOp(owner, "not installed"));
        List<Change> changes = new ArrayList<>();
        deactivation.forEach(command -> changes.add(new Change.Run(command, false)));
        for (Ledger.Item item : entry.items().reversed()) takeOut(item, changes);
        for (String directory : entry.directories()) {
            Path path = Path.of(directory);
            boolean emptied = SafeFiles.list(path).stream()
                    .allMatch(left -> changes.contains(new Change.RemoveFile(left.toString()))
                            || changes.contains(new Change.RemoveDirectory(left)));
            if (Files.isDirectory(path, NOFOLLOW_LINKS) && emptied) changes.add(new Change.RemoveDirectory(path));
        }
        changes.add(new Change.RemoveLedgerEntry(owner));
        return new ChangePlan(changes, List.of());
    }

    private void takeOut(Ledger.Item item, List<Change> changes) throws IOException {
        String target = item.target();
        String before = targets.read(target);
        Editor editor = item.slot().editor();
        try {
            String found = before == null ? null : editor.find(before);
            if (before == null || found == null) changes.add(new Change.NoOp(target, "already gone"));
            else if (!Sha256.of(found).equals(item.entrySha256())) changes.add(edited(target));
            else if (item.created() && editor.isVacant(editor.remove(before)))
                changes.add(new Change.RemoveFile(target));
            else if (item.backup() != null
                    && Files.exists(Path.of(item.backup()))
                    && Sha256.of(before).equals(item.targetSha256()))
                changes.add(new Change.Restore(target, Path.of(item.backup())));
            else
                changes.add(new Change.PatchFile(
                        target,
                        before.getBytes(ISO_8859_1),
                        editor.remove(before).getBytes(ISO_8859_1),
                        "take out the coppice entry"));
        } catch (Editor.UnreadableException e) {
            changes.add(unreadable(target, e));
        }
        if (item.backup() != null) changes.add(new Change.RemoveFile(item.backup()));
    }

    /** The targets from which an installation's entry has gone, or in which it has been edited. */
    public List<String> damaged(Ledger.Entry entry) {
        List<String> damaged = new ArrayList<>();
        for (Ledger.Item item : entry.items()) {
            try {
                String text = targets.read(item.target());
                if (text == null
                        || !Sha256.of(String.valueOf(item.slot().editor().find(text)))
                                .equals(item.entrySha256())) damaged.add(item.target());
            } catch (IOException | Editor.UnreadableException e) {
                damaged.add(item.target());
            }
        }
        return damaged;
    }

    private Stream<Ledger.Item> allItems() {
        return ledger.entries().stream().flatMap(entry -> entry.items().stream());
    }

    private static Change.Refuse edited(String target) {
        return new Change.Refuse(
                Refusal.OWNER_MISMATCH,
                target,
                "Its coppice entry has been edited since coppice wrote it. Delete the entry by hand, and run this again.");
    }

    private static Change unreadable(String target, Editor.UnreadableException e) {
        return new Change.Refuse(
                Refusal.INVALID_EXISTING_CONFIG,
                target,
                "It cannot be edited safely: " + e.getMessage() + ". Repair it first.");
    }
}
