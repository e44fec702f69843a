package dev.coppice.config;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where this copy of coppice lives. Bundled native code is found from here and from nowhere else. */
public final class Installation {
    private final @Nullable Path home;

    public Installation(@Nullable Path home) {
        this.home = home;
    }
    /** The installation that the launcher named. A program that uses no grammar need not name one. */
    public static Installation ofProcess() {
        String home = System.getProperty("coppice.home");
        return new Installation(home == null || !Path.of(home).isAbsolute() ? null : RealPath.of(Path.of(home)));
    }

    public boolean isKnown() {
        return home != null;
    }

    public Path home() {
        if (home != null) return home;
        throw CoppiceException.usage(
                "no_installation",
                "Grammars are needed, and the system property coppice.home is not an absolute path.",
                "Start coppice through its launcher, or set the property to the installation's directory.");
    }

    public Path nativeDirectory() {
        return home().resolve("native/lib");
    }

    public Path pluginDirectory() {
        return home().resolve("plugins");
    }

    public Path launcher() {
        Path released = home().resolve("bin/coppice");
        return Files.exists(released) ? released : home().resolve("coppice");
    }
}
