package dev.coppice.extract.markup;

import dev.coppice.document.Document;
import dev.coppice.document.Text;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeFilter.FilterResult;

/** The text that a drawing shows. Its markup is there for grep alone. */
public final class SvgReader {
    private SvgReader() {}

    public static Document read(Text source) {
        List<Element> shown = new ArrayList<>();
        Jsoup.parse(source.toString(), Parser.xmlParser().setTrackPosition(true))
                .filter((node, _) -> {
                    if (!(node instanceof Element element)) return FilterResult.CONTINUE;
                    boolean isText = element.normalName().matches("(.*:)?(text|flowroot|foreignobject)");
                    // Of a switch only the first child is drawn.
                    boolean isFallback = element.parent() != null
                            && element.parent().nameIs("switch")
                            && element.elementSiblingIndex() > 0;
                    if (isText && !isFallback) shown.add(element);
                    return isText ? FilterResult.SKIP_ENTIRELY : FilterResult.CONTINUE;
                });
        return HtmlReader.read(shown, source);
    }
}
