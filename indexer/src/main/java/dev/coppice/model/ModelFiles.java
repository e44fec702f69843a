package dev.coppice.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.config.SavedText;
import dev.coppice.config.Sha256;
import dev.coppice.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Where an embedding model comes from.
 *
 * @param folder holds {@code model.onnx} and {@code tokenizer.json}; empty for the bundled model
 */
public record ModelFiles(String folder) {
    private static final String BUNDLED = "all-minilm-l6-v2-q";
    private static final double LETTERS_PER_PIECE = 2.3;

    /** The bundled model's vocabulary is the commonest 20,000 or so words of English. */
    public static boolean isInBundledVocabulary(String word) {
        try {
            return new String(new ModelFiles("").tokenizer(), ISO_8859_1).contains('"' + word + "\":");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The bundled model reads a rare word in a few long pieces, and random letters one or two at a time. */
    public static boolean anyReadsAsWord(List<String> spellings) {
        try {
            WordPiece pieces = new WordPiece(new String(new ModelFiles("").tokenizer(), UTF_8));
            return spellings.stream()
                    .anyMatch(word -> Math.max(1, word.length() / LETTERS_PER_PIECE) >= pieces.encode(word).length);
        } catch (IOException | Json.MalformedException e) {
            throw new IllegalStateException(e);
        }
    }

    byte[] network() throws IOException {
        return read("model.onnx", BUNDLED + ".onnx");
    }

    byte[] tokenizer() throws IOException {
        return read("tokenizer.json", BUNDLED + "-tokenizer.json");
    }

    /** Changes when the model does, since vectors from two models cannot be compared. */
    public String identity() throws IOException {
        return folder.isEmpty() ? BUNDLED : Sha256.of(Sha256.of(network()) + Sha256.of(tokenizer()));
    }

    private byte[] read(String file, String resource) throws IOException {
        if (!folder.isEmpty()) return Files.readAllBytes(Path.of(folder, file));
        try (InputStream in = ModelFiles.class.getResourceAsStream("/" + resource)) {
            if (in == null) throw new NoSuchFileException(resource);
            return in.readAllBytes();
        }
    }

    /** The pooling modes that a sentence-transformers model switches on; empty if it does not say. */
    public List<String> poolingModes() throws IOException, Json.MalformedException {
        // Such a model's ONNX export may lie in a folder of its own.
        for (Path config : List.of(
                Path.of(folder, "1_Pooling/config.json"), Path.of(folder).resolveSibling("1_Pooling/config.json"))) {
            if (!Files.isRegularFile(config)) continue;
            return Json.parseObject(SavedText.decode(Files.readAllBytes(config))).entrySet().stream()
                    .filter(setting ->
                            setting.getKey().startsWith("pooling_mode") && !Objects.equals(setting.getValue(), false))
                    .map(setting -> setting.getValue() instanceof String mode
                            ? mode
                            : setting.getKey().replaceAll("pooling_mode_|_tokens?$", ""))
                    .toList();
        }
        return List.of();
    }
}
