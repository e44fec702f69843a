package dev.coppice.install.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Environment;
import dev.coppice.config.IndexLocation;
import dev.coppice.config.Installation;
import dev.coppice.config.RealPath;
import dev.coppice.config.Settings;
import dev.coppice.config.Units;
import dev.coppice.files.Programs;
import dev.coppice.grammars.state.Check;
import dev.coppice.install.Change;
import dev.coppice.install.ChangePlan;
import dev.coppice.install.InstallPlanner;
import dev.coppice.install.Invocation;
import dev.coppice.install.Ledger;
import dev.coppice.install.Placement;
import dev.coppice.install.Refusal;
import dev.coppice.json.Json;
import dev.coppice.json.Records;
import dev.coppice.store.IndexHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans, lists and checks scheduled runs. */
public final class Schedules {
    private static final String OWNER = "schedule:";
    /** One installed schedule. That of a named KB follows the name, and {@code kb} is where that led when it was installed. */
    public record Schedule(
            String kb,
            String every,
            Scheduler scheduler,
            String log,
            String launcher,
            @Nullable String name) {
        /** With the path that its name has now. */
        public Schedule following(Map<String, Path> named) {
            Path now = name == null ? null : named.get(name);
            return now == null ? this : new Schedule(now.toString(), every, scheduler, log, launcher, name);
        }

        private String identity() {
            return requireNonNullElse(name, kb);
        }
    }

    private final Environment environment;
    private final InstallPlanner planner;

    public Schedules(Environment environment) throws IOException {
        this.environment = environment;
        planner = new InstallPlanner(environment);
    }

    public List<Schedule> list() {
        return planner.ledger().entries().stream()
                .filter(entry -> entry.owner().startsWith(OWNER))
                .map(Schedules::describe)
                .toList();
    }

    private static Schedule describe(Ledger.Entry entry) {
        try {
            return Records.fromTree(entry.about(), Schedule.class);
        } catch (Json.MalformedException e) {
            throw CoppiceException.failed(
                    "ledger_damaged",
                    "The ledger's entry " + entry.owner() + " is damaged: " + e.getMessage() + ".",
                    "Restore ledger.json from a backup.");
        }
    }

    /** A KB's identity is its name, or else its path. */
    private static String identity(Settings settings) {
        return settings.kbName().orElse(settings.kb().toString());
    }

    private static String jobName(String identity) {
        return "coppice-" + IndexLocation.nameFor(Path.of(identity));
    }

    /** The schedules of this KB: by its name, and by its path, as one is that was installed before it had a name. */
    public List<String> of(Settings settings) {
        return list().stream()
                .filter(schedule -> schedule.identity().equals(identity(settings))
                        || schedule.kb.equals(settings.kb().toString()))
                .map(Schedule::identity)
                .toList();
    }

    public boolean has(String identity) {
        return planner.ledger().entry(OWNER + identity).isPresent();
    }

    public ChangePlan install(
            Settings settings,
            Installation installation,
            Duration every,
            @Nullable Scheduler chosen,
            List<String> options)
            throws IOException {
        Path kb = settings.kb();
        String identity = identity(settings);
        String job = jobName(identity);
        Schedule previous = planner.ledger()
                .entry(OWNER + identity)
                .map(Schedules::describe)
                .orElse(null);
        Scheduler scheduler =
                chosen != null ? chosen : previous != null ? previous.scheduler : Scheduler.usual(environment);
        Path script = environment.configDirectory().resolve("jobs").resolve(job + ".sh");
        Optional<ChangePlan> refusal = Invocation.refusal(settings)
                .or(() -> scheduler
                        .obstacle(environment, script)
                        .map(why -> ChangePlan.refused(Refusal.UNSUPPORTED_PLATFORM, Records.label(scheduler), why)));
        if (refusal.isPresent()) return refusal.get();

        Path log = logOf(settings);
        List<String> arguments =
                Stream.concat(options.stream(), Stream.of("--", identity)).toList();
        List<Placement> placements = new ArrayList<>(List.of(Placement.file(
                script,
                JobScript.of(
                        Invocation.of(settings, installation, true),
                        arguments,
                        every,
                        environment.home(),
                        settings.kbName().isPresent()
                                ? requireNonNull(script.getParent())
                                : requireNonNull(script.getRoot()),
                        log,
                        Path.of(log + ".last")))));
        placements.addAll(scheduler.placements(job, script, every, environment));
        Map<String, String> about = new TreeMap<>(Map.of(
                "kb",
                kb.toString(),
                "every",
                Units.formatDuration(every),
                "scheduler",
                Records.label(scheduler),
                "log",
                log.toString(),
                "launcher",
                installation.launcher().toString()));
        settings.kbName().ifPresent(name -> about.put("name", name));
        List<List<String>> activation =
                scheduler.activation(job, environment, previous != null && previous.scheduler == scheduler);
        ChangePlan plan = planner.install(OWNER + identity, about, placements, activation);
        // The files may be there from a try in which the scheduler could not be reached.
        if (plan.status() == ChangePlan.Status.NO_OP
                && scheduler == Scheduler.SYSTEMD
                && timerCheck(job + ".timer").status() != Check.Status.OK)
            plan = new ChangePlan(
                    activation.stream()
                            .<Change>map(command -> new Change.Run(command, true))
                            .toList(),
                    List.of());
        if (previous != null && previous.scheduler != scheduler) {
            plan = new ChangePlan(
                    Stream.concat(
                                    previous.scheduler.deactivation(job, environment).stream()
                                            .<Change>map(command -> new Change.Run(command, false)),
                                    plan.changes().stream())
                            .toList(),
                    plan.warnings());
        }
        List<String> warnings = new ArrayList<>();
        if (previous != null && !previous.kb.equals(kb.toString()))
            warnings.add("This replaces the job of that name, which was installed for " + previous.kb + ".");
        if (RealPath.touches(installation.launcher(), kb))
            warnings.add(
                    "coppice itself is installed inside this knowledge base, so whoever can write there decides what the job runs.");
        if (scheduler == Scheduler.SYSTEMD)
            logoutCheck()
                    .filter(check -> check.hint() != null)
                    .ifPresent(check -> warnings.add(check.detail() + " " + check.hint()));
        return plan.warning(warnings);
    }

    /** A named KB's log does not move with its path. */
    private static Path logOf(Settings settings) {
        IndexHome home = new IndexHome(settings);
        return settings.kbName()
                .map(name -> home.directory().resolveSibling(jobName(name) + ".log"))
                .orElse(home.log());
    }

    public ChangePlan remove(String identity) throws IOException {
        List<List<String>> deactivation = planner.ledger()
                .entry(OWNER + identity)
                .map(entry -> describe(entry).scheduler.deactivation(jobName(identity), environment))
                .orElse(List.of());
        return planner.remove(OWNER + identity, deactivation);
    }

    /** Fails each job whose KB is no longer there, given the KBs that have a name. */
    public List<Check> orphans(Map<String, Path> named) {
        List<Check> checks = new ArrayList<>();
        for (Schedule schedule : list()) {
            Path kb = schedule.name == null ? Path.of(schedule.kb) : named.get(schedule.name);
            String remove = "coppice schedule remove " + Invocation.quote(schedule.identity());
            if (kb == null)
                checks.add(Check.warn(
                        "orphaned job",
                        "A job indexes " + schedule.name + ", a name that this config does not give.",
                        "Unless the job has a --config of its own, run: " + remove));
            else if (!Files.isDirectory(kb))
                checks.add(Check.fail(
                        "orphaned job",
                        "A job indexes " + kb + ", which is not there.",
                        "Mount it, or run: " + remove));
        }
        return checks;
    }

    public List<Check> checks(Settings settings) {
        Ledger.Entry entry = of(settings).stream()
                .findFirst()
                .flatMap(identity -> planner.ledger().entry(OWNER + identity))
                .orElse(null);
        if (entry == null) return List.of(Check.ok("schedule", "None is installed."));
        Schedule schedule = describe(entry);
        String again =
                "Run: coppice schedule install " + Invocation.quote(schedule.identity()) + " --every " + schedule.every;
        List<String> damaged = planner.damaged(entry);
        List<Check> checks = new ArrayList<>();
        if (!damaged.isEmpty())
            checks.add(Check.fail(
                    "schedule", "Its entry is missing or edited in " + String.join(" and ", damaged) + ".", again));
        else if (!Files.isExecutable(Path.of(schedule.launcher)))
            checks.add(Check.fail("schedule", "It starts " + schedule.launcher + ", which is gone.", again));
        else if (!schedule.log.equals(
                (schedule.name == null ? new IndexHome(settings).log() : logOf(settings)).toString()))
            checks.add(Check.warn(
                    "schedule",
                    "It keeps another index up to date, in "
                            + Path.of(schedule.log).getParent() + ".",
                    again));
        else
            checks.add(Check.ok(
                    "schedule",
                    "Every " + schedule.every + " by " + Records.label(schedule.scheduler) + "; its log is "
                            + schedule.log + "."));
        if (schedule.scheduler == Scheduler.SYSTEMD) {
            checks.add(timerCheck(jobName(schedule.identity()) + ".timer"));
            logoutCheck().ifPresent(checks::add);
        }
        return checks;
    }

    private Check timerCheck(String timer) {
        String state;
        try {
            Programs.Result result =
                    Programs.run(environment, List.of("systemctl", "--user", "is-active", timer), new byte[0]);
            if (result.status() == 0) return Check.ok("timer", timer + " is active.");
            state = (result.output() + result.errors()).strip();
        } catch (IOException e) {
            state = CoppiceException.describe(e);
        }
        return Check.warn(
                "timer",
                timer + " is not known to be active (" + state + ").",
                "Run, in a login session: systemctl --user enable --now " + timer);
    }

    private static Optional<Check> logoutCheck() {
        String user = System.getProperty("user.name", "");
        return Files.exists(Path.of("/var/lib/systemd/linger", user))
                ? Optional.empty()
                : Optional.of(Check.warn(
                        "linger",
                        "A systemd user timer stops when you log out.",
                        "Keep it running: loginctl enable-linger " + user));
    }
}
