package dev.coppice.analysis;

import dev.coppice.document.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Spells the exact values that filters look for, for the index and for queries alike. */
public final class Keys {
    private static final int MAX_LENGTH = 200;

    private Keys() {}

    /** {@code parseHeader} and {@code parse_header} have the same key. */
    public static String definition(Symbol.Weight weight, String name) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) != '_' && name.charAt(i) != ' ') plain.append(name.charAt(i));
        }
        return key(
                switch (weight) {
                    case TYPE -> "t:";
                    case CALLABLE -> "f:";
                    case MINOR -> "v:";
                },
                plain.toString());
    }

    public static String reference(String name) {
        return key("r:", name);
    }

    public static String kind(String kind) {
        return key("kind:", kind);
    }

    public static String language(String language) {
        return key("lang:", language);
    }

    public static String tag(String tag) {
        return key("tag:", tag);
    }

    /** That a file's front matter has this field. */
    public static String field(String name) {
        return key("has:", name);
    }

    public static String field(String name, String value) {
        return key("is:", name + "=" + value);
    }

    /** For a value that is a number or a date, in a form that sorts as they do. */
    public static String ordered(String name, String sortable) {
        return key("by:", name + "=" + sortable);
    }

    public static String naturalLanguage(String code) {
        return key("nl:", code);
    }

    /** That a document links to a note of this name. */
    public static String link(String name) {
        return key("to:", name);
    }

    /** A name's keys, whatever it names. */
    public static List<String> definitions(String name) {
        List<String> keys = new ArrayList<>();
        for (Symbol.Weight weight : Symbol.Weight.values()) keys.add(definition(weight, name));
        return keys;
    }

    /** Whether a key tells of a whole document, and not of one chunk. */
    public static boolean isOfDocument(String key) {
        return Stream.of("lang:", "tag:", "has:", "is:", "by:").anyMatch(key::startsWith);
    }

    private static String key(String prefix, String value) {
        String folded = Folding.fold(value);
        return prefix.concat(
                folded.length() > MAX_LENGTH ? folded.substring(0, folded.offsetByCodePoints(MAX_LENGTH, -1)) : folded);
    }
}
