package dev.coppice.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A node of a rendered note. A child is another element or text; the page never parses any of it as HTML. */
record Element(String tag, Map<String, String> attributes, List<Object> children) {
    static Element of(String tag, List<?> children) {
        return new Element(tag, new LinkedHashMap<>(), new ArrayList<>(children));
    }

    Element with(String attribute, Object value) {
        attributes.put(attribute, value.toString());
        return this;
    }
}
