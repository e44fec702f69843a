package dev.coppice.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.coppice.document.Checksum;
import dev.coppice.document.Text;
import dev.coppice.extract.Format;
import dev.coppice.extract.Formats;
import dev.coppice.extract.code.SourceCode;
import dev.coppice.grammars.EnabledParsers;
import dev.coppice.grammars.Loadable;
import dev.coppice.grammars.LoadableGrammar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses a file's parser from its name, and from the hint that its content gave. */
final class Router {
    private static final String CPP = "cpp";

    /** By ending, or by a slash and the whole name. */
    private final Map<String, Route> byName = new HashMap<>();

    private final Map<String, Route> byHint = new HashMap<>();
    private final List<Format> sniffed = new ArrayList<>();
    private final @Nullable Route text;

    /** {@code memberRules} are the settings that decide which members are read. */
    Router(EnabledParsers parsers, String memberRules) {
        List<Format> formats = Formats.ALL.stream()
                .filter(format -> parsers.isEnabled(format.id()))
                .toList();
        // A container is read again when anything changes that could shape one of its members.
        StringBuilder everything = new StringBuilder(memberRules);
        for (Format format : formats) everything.append(Route.of(format, "").rules());
        for (Loadable code : parsers.loadables())
            everything.append(Route.of(code).rules());
        String ofMembers = " " + Checksum.hex(everything.toString().getBytes(UTF_8));
        for (Format format : formats) {
            Route route = Route.of(
                    format,
                    format.kind() == Format.Kind.CONTAINER || format.kind() == Format.Kind.WRAPPER ? ofMembers : "");
            for (String name : format.names()) byName.put(name, route);
            if (format.sniffer() != null) sniffed.add(format);
            if (format.sniffer() != null || format.language().equals("perl")) byHint.put(format.language(), route);
        }
        text = parsers.isEnabled(Formats.TEXT.id()) ? Route.of(Formats.TEXT, "") : null;
        for (Loadable code : parsers.loadables()) {
            Route route = Route.of(code);
            for (String extension : code.extensions()) byName.put(extension, route);
            if (code instanceof LoadableGrammar grammar) {
                for (String name : grammar.fileNames()) byName.put("/" + name.toLowerCase(Locale.ROOT), route);
                for (String interpreter : grammar.interpreters()) byHint.put(interpreter, route);
            }
        }
    }

    /** Null if no enabled parser takes the file. */
    @Nullable
    Route route(String path, String hint) {
        Route named = byFileName(path);
        if (isHeader(path)) {
            // C++ reads C as well, so it stands in where C is not enabled.
            return hint.equals(CPP) || named == null ? byName.getOrDefault("hpp", named != null ? named : text) : named;
        }
        return named != null || text == null ? named : byHint.getOrDefault(hint, text);
    }

    boolean knowsByName(String path) {
        return byFileName(path) != null;
    }

    /** The hint that the first bytes of a file of unknown kind give; empty if there is none. */
    String sniff(String path, byte[] head) {
        for (Format format : knowsByName(path) ? List.<Format>of() : sniffed) {
            if (requireNonNull(format.sniffer()).test(path, head)) return format.language();
        }
        return "";
    }

    /** What a file's text says about its language, whichever parsers are enabled now. */
    String hint(String path, Text content) {
        if (isHeader(path)) return SourceCode.isCpp(content) ? CPP : "";
        String interpreter = SourceCode.interpreter(content);
        return sniffed.stream().anyMatch(format -> format.language().equals(interpreter)) ? "" : interpreter;
    }

    private static boolean isHeader(String path) {
        return path.endsWith(".h") || path.endsWith(".H");
    }

    private @Nullable Route byFileName(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        Route route = byName.get("/" + name);
        for (int dot = name.indexOf('.'); route == null && dot >= 0; dot = name.indexOf('.', dot + 1))
            route = byName.get(name.substring(dot + 1));
        return route;
    }
}
