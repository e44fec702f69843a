package dev.coppice.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Environment;
import dev.coppice.config.ExitCode;
import dev.coppice.files.OsLock;
import dev.coppice.files.Programs;
import dev.coppice.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one place where plans take effect. */
public final class Applier {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Makes a plan from what is there now. */
    public interface Planning {
        ChangePlan plan() throws IOException;
    }

    private final Environment environment;
    private final Targets targets;
    private final List<String> warnings = new ArrayList<>();

    private final List<String> failed = new ArrayList<>();

    private Applier(Environment environment) {
        this.environment = environment;
        targets = new Targets(environment);
    }

    /** Plans and, unless this is a dry run or there is nothing to do, plans again under a lock and applies that. */
    public static ChangePlan.Report carryOut(Planning planning, boolean dryRun, Environment environment)
            throws IOException {
        ChangePlan plan = planning.plan();
        if (dryRun || plan.status() != ChangePlan.Status.WILL_CHANGE) return plan.report(false);
        Path lock = SafeFiles.createPrivateDirectories(environment.configDirectory())
                .resolve(".lock");
        long giveUp = System.nanoTime() + PATIENCE.toNanos();
        try (OsLock _ = OsLock.acquire(lock, () -> System.nanoTime() < giveUp)
                .orElseThrow(() -> new CoppiceException(
                        ExitCode.BUSY,
                        "config_locked",
                        "Another coppice command holds " + lock + ".",
                        "Run this again once it has finished."))) {
            return applyNow(planning.plan(), environment);
        }
    }

    /** The caller holds whatever lock the plan needs. */
    public static ChangePlan.Report applyNow(ChangePlan plan, Environment environment) throws IOException {
        if (plan.status() != ChangePlan.Status.WILL_CHANGE) return plan.report(false);
        Applier applier = new Applier(environment);
        for (Change change : plan.changes()) applier.apply(change);
        return plan.warning(applier.warnings).report(true, applier.failed);
    }

    /** Adds the steps that delete a tree, following no link. */
    public static void planRemoval(Path root, List<Change> changes) throws IOException {
        if (!Files.isDirectory(root, NOFOLLOW_LINKS)) {
            changes.add(new Change.RemoveFile(root.toString()));
            return;
        }
        for (Path entry : SafeFiles.list(root)) planRemoval(entry, changes);
        changes.add(new Change.RemoveDirectory(root));
    }

    private void apply(Change change) throws IOException {
        switch (change) {
            case Change.CreateFile create -> replace(create.target(), null, create.content());
            case Change.PatchFile patch ->
                replace(patch.target(), new String(patch.before(), ISO_8859_1), patch.after());
            case Change.RemoveFile remove -> targets.write(remove.target(), null);
            case Change.CreateDirectory create -> Files.createDirectories(create.path());
            case Change.RemoveDirectory remove -> Files.deleteIfExists(remove.path());
            case Change.BackUp backUp -> {
                SafeFiles.createPrivateDirectories(requireNonNull(backUp.copy().getParent()));
                SafeFiles.replace(backUp.copy(), backUp.content());
            }
            case Change.Restore restore -> targets.write(restore.target(), Files.readAllBytes(restore.copy()));
            case Change.SetPermissions set -> SafeFiles.setMode(set.path(), set.mode());
            case Change.WriteLedgerEntry write ->
                Ledger.read(environment).replace(write.entry().owner(), write.entry(), environment);
            case Change.RemoveLedgerEntry remove -> Ledger.read(environment).replace(remove.owner(), null, environment);
            case Change.Run run -> {
                if (!run(run.command()) && run.activates()) failed.add(String.join(" ", run.command()));
            }
            case Change.RemoveIndex remove -> remove.deletion().close();
            case Change.NoOp _, Change.Refuse _ -> {}
        }
    }

    /** Other programs write these files too, and take no lock of ours. */
    private void replace(String target, @Nullable String expected, byte[] content) throws IOException {
        if (!Objects.equals(targets.read(target), expected)) {
            throw CoppiceException.failed(
                    "changed_meanwhile",
                    target + " was changed by something else while this command ran.",
                    "Run the command again.");
        }
        targets.write(target, content);
    }

    private boolean run(List<String> command) {
        String failure;
        try {
            Programs.Result result = Programs.run(environment, command, new byte[0]);
            if (result.status() == 0) return true;
            failure = result.errors();
        } catch (IOException e) {
            failure = CoppiceException.describe(e);
        }
        warnings.add("`" + String.join(" ", command) + "` failed (" + failure
                + "), so the scheduler has not taken this change in. Run it from a login session.");
        return false;
    }
}
