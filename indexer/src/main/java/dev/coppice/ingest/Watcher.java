package dev.coppice.ingest;

import static java.util.Objects.requireNonNull;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Settings;
import dev.coppice.config.Units;
import dev.coppice.scan.KbWalk;
import dev.coppice.scan.Narrowing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps an index up to date. An event is only a cue to scan again, so lost events, atomic saves and checkouts need no
 * cases of their own.
 */
public final class Watcher {
    private static final long QUIET_MILLIS = 120;
    private static final long LONGEST_BURST_MILLIS = 2000;
    private static final long TICK_MILLIS = 200;
    private static final Set<String> NETWORK_FILE_SYSTEMS = Set.of(
            "nfs",
            "nfs4",
            "cifs",
            "smb3",
            "smbfs",
            "afpfs",
            "9p",
            "ceph",
            "afs",
            "lustre",
            "vboxsf",
            "webdav",
            "drvfs",
            "virtiofs");

    /** Resolves the settings afresh for each run, as a scheduled job would. */
    public interface Target {
        Settings settings();

        /** Indexes once, and returns whether that worked. */
        boolean index();

        void notice(String message);

        boolean stopRequested();

        /** Whether the folder or its index has been replaced since the last run, of which no event need tell. */
        boolean isDisplaced();
    }

    interface Registrar {
        void register(Path directory, WatchService service) throws IOException;
    }

    private final Target target;
    private final Duration pollInterval;
    private final Registrar registrar;
    private boolean polling;

    public Watcher(Target target, Duration pollInterval, boolean alwaysPoll) {
        this(
                target,
                pollInterval,
                alwaysPoll,
                (directory, service) -> directory.register(
                        service,
                        StandardWatchEventKinds.ENTRY_CREATE,
                        StandardWatchEventKinds.ENTRY_DELETE,
                        StandardWatchEventKinds.ENTRY_MODIFY));
    }

    Watcher(Target target, Duration pollInterval, boolean alwaysPoll, Registrar registrar) {
        this.target = target;
        this.pollInterval = pollInterval;
        this.polling = alwaysPoll;
        this.registrar = registrar;
    }

    /** Returns when a stop is requested. */
    public void run() throws IOException {
        Path kb = target.settings().existingKb();
        String type = Files.getFileStore(kb).type();
        if (NETWORK_FILE_SYSTEMS.contains(type) || type.startsWith("fuse."))
            poll(kb + " is on a network file system (" + type + "), which does not report other machines' changes");
        if (!polling) {
            try (WatchService service = kb.getFileSystem().newWatchService()) {
                while (!target.stopRequested()) {
                    boolean watched = register(service);
                    // After a failure there may never be an event, say for a share that comes back.
                    awaitChange(service, target.index() && watched ? Long.MAX_VALUE : pollInterval.toMillis());
                }
            } catch (IOException e) {
                poll("the system gives no more file watches (" + e.getMessage()
                        + "; on Linux, raise fs.inotify.max_user_watches)");
            }
        }
        while (!target.stopRequested()) {
            target.index();
            for (long waited = 0;
                    waited < pollInterval.toMillis() && !target.stopRequested() && !target.isDisplaced();
                    waited += TICK_MILLIS) LockSupport.parkNanos(TICK_MILLIS * 1_000_000);
        }
    }

    private void poll(String because) {
        polling = true;
        target.notice("Polling every " + Units.formatDuration(pollInterval) + ", because " + because + ".");
    }

    /** Directories are watched before the run reads them, so an edit is either seen by the run or cues another. */
    private boolean register(WatchService service) throws IOException {
        try {
            Settings settings = target.settings();
            settings.existingKb();
            new KbWalk(settings, Narrowing.of(settings, Narrowing.NONE), _ -> {}).walk(_ -> {}, directory -> {
                try {
                    registrar.register(directory, service);
                } catch (AccessDeniedException | NoSuchFileException | NotDirectoryException e) {
                    // The run reports an unreadable directory, and its parent reports a change to it.
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            return true;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (CoppiceException e) {
            return false;
        }
    }

    private void awaitChange(WatchService service, long atMostMillis) {
        long began = System.nanoTime();
        while (!drain(service, TICK_MILLIS)) {
            if (target.stopRequested()
                    || target.isDisplaced()
                    || (System.nanoTime() - began) / 1_000_000 > atMostMillis) return;
        }
        long burstEnd = System.nanoTime() + LONGEST_BURST_MILLIS * 1_000_000;
        boolean busy = true;
        while (busy && System.nanoTime() < burstEnd) busy = drain(service, QUIET_MILLIS);
    }

    private static boolean drain(WatchService service, long waitMillis) {
        try {
            WatchKey key = service.poll(waitMillis, TimeUnit.MILLISECONDS);
            if (key == null) return false;
            key.pollEvents();
            key.reset();
            return true;
        } catch (InterruptedException e) {
            throw new CancellationException("interrupted");
        }
    }
}
