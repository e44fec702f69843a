package dev.coppice.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.input.XmlStreamReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.detect.html.HtmlEncodingDetector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.junkdetect.JunkFilterEncodingDetector;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;

/** Which of Tika's encoding detectors are asked. */
final class Detectors {
    private static final EncodingDetector HTML = new HtmlEncodingDetector();

    /** Each of these two loads a model, and every thread of a run waits for both. */
    private static final CompletableFuture<EncodingDetector> ARBITER =
            CompletableFuture.supplyAsync(JunkFilterEncodingDetector::new);

    private static final MojibusterEncodingDetector STATISTICAL = statistical();

    private Detectors() {}

    private static MojibusterEncodingDetector statistical() {
        try {
            return new MojibusterEncodingDetector();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Not through Tika's {@code AutoDetectReader}, which loads every model once more as it is initialised. */
    static Charset charsetOf(byte[] file, @Nullable String declared) {
        Metadata metadata = new Metadata();
        if (declared != null) metadata.set(HttpHeaders.CONTENT_ENCODING, declared);
        try (TikaInputStream in = TikaInputStream.get(file)) {
            List<EncodingResult> found = of(file).detect(in, metadata, new ParseContext());
            return found.isEmpty() ? ISO_8859_1 : found.getFirst().getDecodeAs();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The statistical detector gets the whole file, because by itself it would miss an accent after 16 KiB. */
    private static EncodingDetector of(byte[] file) {
        List<EncodingResult> guesses = STATISTICAL.detect(file);
        List<EncodingResult> proofs = guesses.stream()
                .filter(guess -> guess.getResultType() == EncodingResult.ResultType.STRUCTURAL)
                .toList();
        // A page's own word is often wrong, so it is weighed against the guesses.
        EncodingDetector arbitrated =
                new CompositeEncodingDetector(List.of(HTML, (_, _, _) -> guesses, ARBITER.join()));
        return new CompositeEncodingDetector(List.of(
                new BOMDetector(),
                (_, _, _) -> proofs,
                new MetadataCharsetDetector(),
                (_, _, _) -> declaredByXml(file),
                arbitrated));
    }

    private static List<EncodingResult> declaredByXml(byte[] file) throws IOException {
        if (!new String(file, 0, Math.min(file.length, 5), ISO_8859_1).equals("<?xml")) return List.of();
        try (XmlStreamReader xml =
                XmlStreamReader.builder().setByteArray(file).setLenient(true).get()) {
            // This is also the answer where nothing is declared.
            if (xml.getEncoding().startsWith("UTF")) return List.of();
            return List.of(new EncodingResult(
                    Charset.forName(xml.getEncoding()), 1, xml.getEncoding(), EncodingResult.ResultType.DECLARATIVE));
        } catch (IOException | IllegalArgumentException e) {
            return List.of();
        }
    }
}
