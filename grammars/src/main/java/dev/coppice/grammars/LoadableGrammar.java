package dev.coppice.grammars;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.config.SavedText;
import dev.coppice.grammars.parse.GrammarHost;
import dev.coppice.grammars.state.Manifest;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** A bundled grammar, or the checked bytes of a trusted one. */
public final class LoadableGrammar implements Loadable {
    private final String id;
    private final String version;
    private final String symbol;
    private final String tags;
    private final byte[] library;
    private final List<String> extensions;
    private final List<String> fileNames;
    private final List<String> interpreters;

    private LoadableGrammar(
            String id,
            String version,
            String symbol,
            String tags,
            byte[] library,
            List<String> extensions,
            List<String> fileNames,
            List<String> interpreters) {
        this.id = id;
        this.version = version;
        this.symbol = symbol;
        this.tags = tags;
        this.library = library;
        this.extensions = extensions;
        this.fileNames = fileNames;
        this.interpreters = interpreters;
    }

    static LoadableGrammar bundled(BundledLanguage language) {
        if (!Files.isRegularFile(language.library())) throw BundledLanguage.incomplete(language.library());
        String tags = language.tags();
        return new LoadableGrammar(
                language.id(),
                language.build() + "-" + tags.hashCode(),
                language.symbol(),
                tags,
                new byte[0],
                language.extensions(),
                language.fileNames(),
                language.interpreters());
    }

    /** A bundled grammar whose tags are colours. */
    public static LoadableGrammar highlighting(BundledLanguage language) {
        String id = language.id() + GrammarHost.HIGHLIGHTS;
        return new LoadableGrammar(
                id,
                language.build(),
                language.symbol(),
                language.query(id),
                new byte[0],
                List.of(),
                List.of(),
                List.of());
    }

    static LoadableGrammar trusted(PluginFiles files, Manifest.Grammar grammar) {
        String tags = grammar.tags() == null ? "" : SavedText.decode(files.bytes(grammar.tags()));
        Manifest manifest = files.manifest();
        return new LoadableGrammar(
                manifest.name(),
                files.pin().fingerprint(),
                grammar.symbol(),
                tags,
                files.bytes(grammar.library()),
                manifest.extensions(),
                grammar.fileNames(),
                List.of(manifest.name()));
    }

    /** Hands the grammar to a worker. No path crosses over: a bundled one goes by name, a plugin by its bytes. */
    public void writeTo(DataOutput out) throws IOException {
        out.writeUTF(id);
        out.writeUTF(symbol);
        for (byte[] bytes : List.of(tags.getBytes(UTF_8), library)) {
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public List<String> extensions() {
        return extensions;
    }

    public List<String> fileNames() {
        return fileNames;
    }

    public List<String> interpreters() {
        return interpreters;
    }

    public boolean isBundled() {
        return library.length == 0;
    }
}
