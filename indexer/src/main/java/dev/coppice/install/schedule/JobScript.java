package dev.coppice.install.schedule;

import dev.coppice.install.Invocation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The shell script that a scheduler starts. */
final class JobScript {
    private static final int LOG_BYTES = 512 << 10;

    private JobScript() {}

    /**
     * Writes the script.
     *
     * @param directory where it runs: one in which a KB's name cannot be taken for a folder's
     * @param stamp holds when the last run that succeeded began
     */
    static String of(
            Invocation invocation,
            List<String> arguments,
            Duration every,
            Path home,
            Path directory,
            Path log,
            Path stamp) {
        return """
            #!/bin/sh
            # Written by `coppice schedule install`. Run that again to change it.
            PATH=/usr/bin:/bin
            log=%s
            stamp=%s
            now=$(date +%%s)
            last=$(tr -cd 0-9 2>/dev/null <"$stamp")
            age=$((now - ${last:-0}))
            if [ "${1:-}" = %s ] && [ $age -ge 0 ] && [ $age -lt %d ]; then exit 0; fi
            cd %s && (umask 077 && mkdir -p "${log%%/*}" && : >>"$log") || exit 1
            if [ "$(wc -c <"$log")" -gt %d ]; then tail -c %<d "$log" >"$log.1" && : >"$log"; fi
            exec >>"$log" 2>&1 </dev/null
            date
            env -i PATH=$PATH %s %s
            status=$?
            case $status in 0 | 5) echo "$now" >"$stamp" ;; esac
            exit $status
            """.formatted(
                        Invocation.quote(log.toString()),
                        Invocation.quote(stamp.toString()),
                        Scheduler.IF_DUE,
                        Math.max(0, every.minus(Scheduler.TICK.dividedBy(2)).toSeconds()),
                        Invocation.quote(directory.toString()),
                        LOG_BYTES,
                        Invocation.quote("HOME=" + home),
                        invocation.shellWords("index", arguments));
    }
}
