package dev.coppice.document;

/** Estimates what text costs a language model. */
public final class Tokens {
    private Tokens() {}

    /** JSON and code run to about three ASCII characters a token, and other scripts to one. */
    public static long in(String text) {
        return Math.ceilDiv(text.chars().mapToLong(c -> c < 128 ? 1 : 3).sum(), 3);
    }
}
