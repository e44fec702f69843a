package dev.coppice.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Key;
import dev.coppice.config.RealPath;
import dev.coppice.config.Settings;
import dev.coppice.config.Units;
import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Reason;
import dev.coppice.document.Section;
import dev.coppice.extract.Failures;
import dev.coppice.extract.Sections;
import dev.coppice.files.SafeFiles;
import dev.coppice.grammars.LoadableExtractor;
import dev.coppice.grammars.state.Manifest;
import dev.coppice.json.Json;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a trusted extractor plugin from a private copy of its checked bytes. docs/plugins.md has the protocol. */
public final class ExtractorProcess implements AutoCloseable {
    private static final String DEADLINE = "deadline in its plugin.toml";

    private final LoadableExtractor extractor;
    private final Settings settings;
    private final Path scratch;
    private @Nullable Supervised process;
    private @Nullable Process reaper;
    private @Nullable Path staging;

    private record Reply(
            String type,
            @Nullable Integer protocol,
            @Nullable String message,
            List<Part> sections) {}

    private record Part(
            @Nullable String heading,
            @Nullable Integer level,
            @Nullable Integer page,
            String text) {}

    public ExtractorProcess(LoadableExtractor extractor, Settings settings, Path scratch) {
        this.extractor = extractor;
        this.settings = settings;
        this.scratch = scratch;
    }

    public Document extract(String name, byte[] content) throws ExtractionException {
        long limit = extractor.program().maxMessage();
        if (content.length > limit) {
            throw new ExtractionException(
                    Reason.TOO_LARGE,
                    "it is over the max_message_size of the extractor " + extractor.id() + ", "
                            + Units.formatSize(limit));
        }
        try {
            Reply reply = start().exchange(extractor.program().deadline(), DEADLINE, (out, in) -> {
                Wire.writeBytes(
                        out,
                        Json.write(Json.object("type", "extract", "name", name)).getBytes(UTF_8));
                Wire.writeBytes(out, content);
                return receive(out, in, "result", "error");
            });
            if (reply.type.equals("error"))
                throw new ExtractionException(Reason.MALFORMED, extractor.id() + " says: " + reply.message);
            Sections sections = new Sections();
            for (Part part : reply.sections) {
                String heading = part.heading;
                String text = heading == null || part.text.startsWith(heading) ? part.text : heading + "\n" + part.text;
                sections.add(new Section(heading, requireNonNullElse(part.level, 1), part.page, null, text));
            }
            if (!sections.hasText())
                throw new ExtractionException(Reason.NO_TEXT, extractor.id() + " found no text in it");
            return sections.document();
        } catch (IllegalStateException e) {
            throw Failures.explain(e, extractor.id());
        } catch (ExtractionException e) {
            if (e.reason().isParserFault()) close();
            throw e;
        }
    }

    /** Launches it and shakes hands, unless it is running. */
    public void connect() throws ExtractionException {
        start();
    }

    private Supervised start() throws ExtractionException {
        if (process != null && process.isUsable()) return process;
        close();
        try {
            Supervised started = launch();
            started.exchange(extractor.program().deadline(), DEADLINE, (out, in) -> {
                Wire.writeBytes(
                        out,
                        Json.write(Json.object("type", "hello", "protocol", Manifest.EXTRACTOR_PROTOCOL))
                                .getBytes(UTF_8));
                Integer spoken = receive(out, in, "hello").protocol;
                if (!Objects.equals(spoken, Manifest.EXTRACTOR_PROTOCOL))
                    throw new ProtocolException("it speaks version " + spoken + ", not " + Manifest.EXTRACTOR_PROTOCOL);
                return true;
            });
            return started;
        } catch (IOException e) {
            throw new ExtractionException(
                    Reason.PARSER_CRASHED,
                    "the extractor " + extractor.id() + " did not start: " + CoppiceException.describe(e));
        }
    }

    private Supervised launch() throws IOException {
        Path parent = Stream.of(scratch, Path.of(System.getProperty("java.io.tmpdir")))
                .filter(candidate -> !settings.hasKb() || !RealPath.touches(candidate, settings.kb()))
                .findFirst()
                .orElseThrow(() -> new IOException("there is no temporary directory outside the knowledge base"));
        Path directory = Files.createTempDirectory(SafeFiles.createPrivateDirectories(parent), "coppice-extractor");
        staging = directory;
        List<String> command =
                new ArrayList<>(List.of(extractor.stage(directory).toString()));
        Optional<String> setsid = Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(path -> Files.isExecutable(Path.of(path)))
                .findFirst();
        setsid.ifPresent(command::addFirst);
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().clear();
        for (String name : extractor.program().variables())
            settings.environment()
                    .variable(name)
                    .ifPresent(value -> builder.environment().put(name, value));
        Supervised started = new Supervised(builder, settings.get(Key.PARSER_MEMORY));
        process = started;
        if (setsid.isPresent()) {
            // Kills the extractor's whole process group when its own input closes, which happens even if we are killed.
            ProcessBuilder watcher = new ProcessBuilder(
                    "/bin/sh", "-c", "trap '' INT TERM HUP; read -r _; kill -9 -$0", Long.toString(started.pid()));
            watcher.environment().clear();
            reaper = watcher.directory(new File("/"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        }
        return started;
    }

    private Reply receive(DataOutputStream out, DataInputStream in, String... expected) throws IOException {
        out.flush();
        try {
            Reply reply =
                    Json.parse(new String(Wire.readBytes(in, extractor.program().maxMessage()), UTF_8), Reply.class);
            if (!List.of(expected).contains(reply.type))
                throw new ProtocolException("it sent a message of type " + reply.type + " in place of " + expected[0]);
            return reply;
        } catch (Json.MalformedException e) {
            throw new ProtocolException(e.getMessage());
        }
    }

    @Override
    public void close() {
        if (process != null) process.close();
        try {
            if (reaper != null) {
                reaper.getOutputStream().close();
                reaper.waitFor();
            }
            if (staging != null) SafeFiles.deleteTree(staging);
        } catch (IOException e) {
            // What is left is in the index's scratch directory, which the next run clears.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        process = null;
        reaper = null;
        staging = null;
    }
}
