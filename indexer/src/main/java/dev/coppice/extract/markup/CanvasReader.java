package dev.coppice.extract.markup;

import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Text;
import dev.coppice.extract.Decoder;
import dev.coppice.extract.markdown.MarkdownReader;
import dev.coppice.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** An Obsidian canvas: its cards from top to bottom, and the labels of its groups and arrows. */
public final class CanvasReader {
    private CanvasReader() {}

    public static Document read(Text json) throws Json.MalformedException, ExtractionException {
        Object canvas = json.isBlank(0, json.length()) ? Map.of() : Json.parseObject(json.toString());
        List<Object> nodes = new ArrayList<>(Json.listAt(canvas, "nodes"));
        nodes.sort(
                Comparator.comparingDouble(node -> number(node, "y")).thenComparingDouble(node -> number(node, "x")));
        nodes.addAll(Json.listAt(canvas, "edges"));
        StringBuilder note = new StringBuilder();
        for (Object node : nodes) {
            for (String key : List.of("label", "text", "file", "url")) {
                if (Json.at(node, key) instanceof String value && !value.isBlank())
                    note.append(key.equals("file") ? "[[" + value + "]]" : value.strip())
                            .append("\n\n");
            }
        }
        return MarkdownReader.read(Text.of(Decoder.clean(note.toString())), false);
    }

    private static double number(Object node, String key) {
        return Json.at(node, key) instanceof Number number ? number.doubleValue() : 0;
    }
}
