package dev.coppice.query;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stretch of a query as it was typed, such as {@code -path:"old notes"}. */
record Token(boolean negated, @Nullable String key, String text, boolean quoted) {
    /** More words than this were pasted, not composed, so their quotes and dashes are not operators. */
    private static final int MAX_COMPOSED_WORDS = 40;

    static List<Token> split(String typed) {
        String query = typed.replace('“', '"').replace('”', '"');
        List<Token> tokens = new ArrayList<>();
        for (int at = 0; at < query.length(); ) {
            if (Character.isWhitespace(query.charAt(at))) {
                at++;
                continue;
            }
            boolean negated = query.charAt(at) == '-'
                    && at + 1 < query.length()
                    && (Character.isLetter(query.charAt(at + 1)) || query.charAt(at + 1) == '"');
            int start = negated ? at + 1 : at;
            int colon = start;
            while (colon < query.length()
                    && (Character.isLetterOrDigit(query.charAt(colon)) || "_.-".indexOf(query.charAt(colon)) >= 0))
                colon++;
            boolean keyed = colon > start
                    && query.startsWith(":", colon)
                    && colon + 1 < query.length()
                    && query.charAt(colon + 1) != ':'
                    && !Character.isWhitespace(query.charAt(colon + 1));
            int value = keyed ? colon + 1 : start;
            int close = query.charAt(value) == '"' ? query.indexOf('"', value + 1) : -1;
            at = close >= 0 ? close + 1 : value;
            while (close < 0 && at < query.length() && !Character.isWhitespace(query.charAt(at))) at++;
            tokens.add(new Token(
                    negated,
                    keyed ? query.substring(start, colon) : null,
                    close >= 0 ? query.substring(value + 1, close) : query.substring(value, at),
                    close >= 0));
        }
        // A query of nothing but exclusions is a pasted flag, such as -Xmx.
        boolean literal = tokens.size() > MAX_COMPOSED_WORDS
                || tokens.stream().allMatch(token -> token.negated && token.key == null);
        return literal
                ? tokens.stream()
                        .map(token -> new Token(false, null, token.asText(), false))
                        .toList()
                : tokens;
    }

    String asText() {
        return key == null ? text : key + ":" + text;
    }

    boolean isPrefix() {
        return !quoted
                && text.length() > 2
                && text.indexOf('*') == text.length() - 1
                && Character.isLetterOrDigit(text.charAt(text.length() - 2));
    }

    /** In front of a short or a coded name, a star is a pointer's. */
    boolean isSuffix() {
        return !quoted && key == null && text.startsWith("*") && text.matches("\\*\\p{L}{3,100}");
    }

    boolean isOr() {
        return key == null && !quoted && !negated && text.equals("OR");
    }
}
