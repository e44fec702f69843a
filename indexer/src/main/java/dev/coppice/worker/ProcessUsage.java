package dev.coppice.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.Environment;
import dev.coppice.config.Os;
import dev.coppice.files.Programs;
import dev.coppice.files.SafeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a process and those that it started have used since some moment. */
final class ProcessUsage {
    /** A longer gap between two looks means that this process was not running either. */
    private static final long LONGEST_GAP_NANOS = 1_000_000_000;

    private final ProcessHandle process;
    private final Map<Long, Duration> cpuSeen = new HashMap<>();
    private long lastLook;
    private Duration cpu = Duration.ZERO;
    private Duration idle = Duration.ZERO;

    ProcessUsage(ProcessHandle process) {
        this.process = process;
    }

    /** The first look sets the moment from which the two times count. */
    void look() {
        boolean isFirst = cpuSeen.isEmpty();
        boolean wantsToRun = false;
        for (ProcessHandle each :
                Stream.concat(Stream.of(process), process.descendants()).toList()) {
            Duration total = each.info().totalCpuDuration().orElse(null);
            if (total == null) continue;
            Duration before = cpuSeen.put(each.pid(), total);
            if (!isFirst) cpu = cpu.plus(total.minus(requireNonNullElse(before, Duration.ZERO)));
            wantsToRun |= isRunnable(each.pid());
        }
        long now = System.nanoTime();
        if (lastLook != 0 && !wantsToRun) idle = idle.plusNanos(Math.min(now - lastLook, LONGEST_GAP_NANOS));
        lastLook = now;
    }

    Duration cpu() {
        return cpu;
    }

    /** Wall time, less what was spent running or waiting for a core where the system tells that. */
    Duration idle() {
        return idle;
    }

    private static boolean isRunnable(long pid) {
        try {
            for (Path thread : SafeFiles.list(Path.of("/proc/" + pid + "/task"))) {
                String stat = Files.readString(thread.resolve("stat"), ISO_8859_1);
                if (stat.startsWith(") R", stat.lastIndexOf(')'))) return true;
            }
        } catch (IOException | UncheckedIOException e) {
            // It has ended.
        }
        return false;
    }

    /** Zero when the system does not say. */
    static long residentBytes(long pid) {
        try {
            return switch (Os.current()) {
                case LINUX -> {
                    String status = Files.readString(Path.of("/proc/" + pid + "/status"), ISO_8859_1);
                    int field = status.indexOf("VmRSS:");
                    yield field < 0
                            ? 0
                            : 1024
                                    * Long.parseLong(status.substring(field + 6, status.indexOf(" kB", field))
                                            .strip());
                }
                case MACOS ->
                    1024
                            * Long.parseLong(Programs.run(
                                            Environment.ofProcess(),
                                            List.of("/bin/ps", "-o", "rss=", "-p", "" + pid),
                                            new byte[0])
                                    .output()
                                    .strip());
                case WINDOWS -> 0;
            };
        } catch (IOException | NumberFormatException e) {
            return 0;
        }
    }
}
