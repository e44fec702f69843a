import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.sax.BodyContentHandler;

/** Writes the text that Tika's defaults give of each file in one directory to a file of the same name in another. */
final class PlainTika {
    private PlainTika() {}

    public static void main(String[] arguments) throws Exception {
        Parser parser = new AutoDetectParser();
        try (var files = Files.newDirectoryStream(Path.of(arguments[0]))) {
            for (Path file : files) {
                BodyContentHandler text = new BodyContentHandler(-1);
                ParseContext context = new ParseContext();
                context.set(Parser.class, EmptyParser.INSTANCE);
                try (TikaInputStream in = TikaInputStream.get(file)) {
                    parser.parse(in, text, new Metadata(), context);
                } catch (Exception e) {
                    System.err.println(file + ": " + e);
                }
                Files.writeString(Path.of(arguments[1]).resolve(file.getFileName()), text.toString());
            }
        }
    }
}
