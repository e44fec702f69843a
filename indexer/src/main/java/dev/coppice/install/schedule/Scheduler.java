package dev.coppice.install.schedule;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Environment;
import dev.coppice.config.Os;
import dev.coppice.config.Units;
import dev.coppice.install.Invocation;
import dev.coppice.install.Placement;
import dev.coppice.install.Slot;
import dev.coppice.install.Targets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A system's way of starting a script at intervals. None of them sees more than the script's path. */
public enum Scheduler {
    CRON,
    SYSTEMD,
    LAUNCHD;

    /**
     * A job of a longer interval than an hour is started this often, and runs if it is due by the clock. So it catches up
     * soon after a night asleep or powered off, which cron, launchd and a monotonic timer would not.
     */
    static final Duration TICK = Duration.ofMinutes(15);

    static final String IF_DUE = "--if-due";

    static boolean ticks(Duration every) {
        return every.compareTo(Duration.ofHours(1)) > 0;
    }

    static Scheduler usual(Environment environment) {
        if (environment.os() == Os.MACOS) return LAUNCHD;
        boolean userManager = environment
                .variable("XDG_RUNTIME_DIR")
                .filter(run -> Files.exists(Path.of(run, "systemd")))
                .isPresent();
        return userManager ? SYSTEMD : CRON;
    }

    /** Why this system cannot use it, if it cannot. */
    Optional<String> obstacle(Environment environment, Path script) {
        if (environment.os() == Os.WINDOWS)
            return Optional.of(
                    "Windows has none of cron, systemd and launchd. Have Task Scheduler run `coppice index <kb>`.");
        return Optional.ofNullable(
                switch (this) {
                    case CRON ->
                        environment.findProgram("crontab").isEmpty()
                                ? "crontab is not installed. Install cron, or choose another --scheduler."
                                : script.toString().matches("(?s).*[\n\r\\\\].*")
                                        ? "cron cannot name a config directory with a line end or a backslash in its path. Set XDG_CONFIG_HOME to another."
                                        : null;
                    case SYSTEMD ->
                        environment.os() == Os.LINUX ? null : "systemd is for Linux. Use --scheduler launchd.";
                    case LAUNCHD ->
                        environment.os() == Os.MACOS ? null : "launchd is for macOS. Use --scheduler systemd or cron.";
                });
    }

    List<Placement> placements(String job, Path script, Duration every, Environment environment) {
        String argument = ticks(every) ? " " + IF_DUE : "";
        return switch (this) {
            case CRON ->
                List.of(new Placement(
                        Targets.CRONTAB,
                        new Slot(Slot.Kind.HASH_BLOCK, job, List.of()),
                        cronTimes(every, job) + " /bin/sh "
                                + Invocation.quote(script.toString()).replace("%", "\\%") + argument + "\n",
                        ""));
            case SYSTEMD -> {
                Path units = environment
                        .directory("XDG_CONFIG_HOME", environment.home().resolve(".config"))
                        .resolve("systemd/user");
                yield List.of(
                        Placement.file(units.resolve(job + ".service"), """
                                [Unit]
                                Description=Index a knowledge base (%s)

                                [Service]
                                Type=oneshot
                                ExecStart=/bin/sh "%s"%s
                                SuccessExitStatus=3
                                Nice=19
                                IOSchedulingClass=idle
                                """.formatted(
                                        job, systemdText(script.toString()), argument)),
                        Placement.file(units.resolve(job + ".timer"), """
                                [Unit]
                                Description=Index a knowledge base at intervals (%s)

                                [Timer]
                                OnActiveSec=1min
                                %s

                                [Install]
                                WantedBy=timers.target
                                """.formatted(
                                        job,
                                        ticks(every)
                                                ? "OnCalendar=*:" + firstMinute(job) % TICK.toMinutes() + "/"
                                                        + TICK.toMinutes() + "\nPersistent=true"
                                                : "OnUnitActiveSec=" + every.toSeconds() + "s")));
            }
            case LAUNCHD ->
                List.of(Placement.file(plist(job, environment), """
                    <?xml version="1.0" encoding="UTF-8"?>
                    <plist version="1.0">
                    <dict>
                      <key>Label</key><string>dev.%s</string>
                      <key>ProgramArguments</key><array><string>/bin/sh</string><string>%s</string>%s</array>
                      <key>StartInterval</key><integer>%d</integer>
                      <key>RunAtLoad</key><true/>
                      <key>ProcessType</key><string>Background</string>
                      <key>LowPriorityIO</key><true/>
                    </dict>
                    </plist>
                    """.formatted(
                                job,
                                script.toString()
                                        .replace("&", "&amp;")
                                        .replace("<", "&lt;")
                                        .replace(">", "&gt;")
                                        .replace("\r", "&#13;"),
                                ticks(every) ? "<string>" + IF_DUE + "</string>" : "",
                                (ticks(every) ? TICK : every).toSeconds())));
        };
    }

    List<List<String>> activation(String job, Environment environment, boolean isUpdate) {
        return switch (this) {
            case CRON -> List.of();
            case SYSTEMD ->
                List.of(
                        List.of("systemctl", "--user", "daemon-reload"),
                        List.of("systemctl", "--user", "enable", "--now", job + ".timer"));
            case LAUNCHD ->
                Stream.concat(
                                isUpdate ? deactivation(job, environment).stream() : Stream.empty(),
                                Stream.of(List.of(
                                        "launchctl",
                                        "load",
                                        plist(job, environment).toString())))
                        .toList();
        };
    }

    List<List<String>> deactivation(String job, Environment environment) {
        return switch (this) {
            case CRON -> List.of();
            case SYSTEMD -> List.of(List.of("systemctl", "--user", "disable", "--now", job + ".timer"));
            case LAUNCHD ->
                List.of(List.of("launchctl", "unload", plist(job, environment).toString()));
        };
    }

    private static Path plist(String job, Environment environment) {
        return environment.home().resolve("Library/LaunchAgents/dev." + job + ".plist");
    }

    /** Hourly and longer jobs get a minute of their own, so that several KBs do not all start at once. */
    private static int firstMinute(String job) {
        return Math.floorMod(job.hashCode(), 60);
    }

    private static String cronTimes(Duration every, String job) {
        long minutes = every.toMinutes();
        if (ticks(every)) return firstMinute(job) % TICK.toMinutes() + "-59/" + TICK.toMinutes() + " * * * *";
        if (every.toSecondsPart() == 0 && 60 % minutes == 0)
            return (minutes == 60 ? firstMinute(job) : "*/" + minutes) + " * * * *";
        throw CoppiceException.usage(
                "invalid_argument",
                "cron cannot repeat evenly every " + Units.formatDuration(every) + ".",
                "Choose minutes that divide an hour, or more than an hour; or use --scheduler systemd.");
    }

    private static String systemdText(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\')
                escaped.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            else escaped.append(c == '%' || c == '$' ? String.valueOf(c) : "").append(c);
        }
        return escaped.toString();
    }
}
