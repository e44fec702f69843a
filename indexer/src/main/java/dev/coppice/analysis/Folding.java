package dev.coppice.analysis;

import java.text.Normalizer;
import java.util.Locale;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Folds case and accents. Marks stay where they make another letter, as in Russian й and Japanese が. */
public final class Folding {
    /** Only stretches an Arabic word. */
    private static final int TATWEEL = 0x640;

    private Folding() {}

    public static String fold(String word) {
        if (isAscii(word)) return word.toLowerCase(Locale.ROOT);
        StringBuilder folded = new StringBuilder();
        boolean dropsMarks = true;
        for (int c : Normalizer.normalize(word, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .toArray()) {
            int type = Character.getType(c);
            if (type == Character.FORMAT
                    || (type == Character.NON_SPACING_MARK && (dropsMarks || isVariationSelector(c)))) continue;
            Character.UnicodeScript script = Character.UnicodeScript.of(c);
            if (type != Character.NON_SPACING_MARK) {
                dropsMarks = c == 'е'
                        || switch (script) {
                            case LATIN, GREEK, ARABIC, HEBREW -> true;
                            default -> c < 128;
                        };
            }
            if (script == Character.UnicodeScript.LATIN && c > 127 && Character.isBmpCodePoint(c)) {
                char[] ascii = new char[4];
                folded.append(ascii, 0, ASCIIFoldingFilter.foldToASCII(new char[] {(char) c}, 0, ascii, 0, 1));
            } else {
                if (c != TATWEEL)
                    folded.appendCodePoint(
                            type == Character.DECIMAL_DIGIT_NUMBER ? '0' + Character.digit(c, 10) : usualLetter(c));
            }
        }
        return Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    /** Arabic, Persian and Urdu keyboards give different characters for the same letter. */
    private static int usualLetter(int c) {
        return switch (c) {
            case 'ς' -> 'σ';
            case '\u06cc', '\u0649', '\u06d2' -> '\u064a';
            case '\u06a9' -> '\u0643';
            case '\u0629', '\u06c1', '\u06d5' -> '\u0647';
            case '\u0671' -> '\u0627';
            default -> c;
        };
    }

    private static boolean isVariationSelector(int c) {
        return (c >= 0xfe00 && c <= 0xfe0f) || c >= 0xe0100;
    }

    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) return false;
        }
        return true;
    }
}
