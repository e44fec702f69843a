package dev.coppice.document;

import org.jspecify.annotations.Nullable;

/**
 * Where a document is.
 *
 * @param path of a file on disk
 * @param member the path within that file, with {@code !/} before each further container's; null for the file itself
 */
public record Address(String path, @Nullable String member) {
    public static final String SEPARATOR = "!/";

    public static Address of(String path) {
        return new Address(path, null);
    }

    /** The address of a member of this document. */
    public Address resolve(String name) {
        return new Address(path, member == null ? name : member + SEPARATOR + name);
    }

    public Problem problem(Reason reason, String detail) {
        return new Problem(path, reason, detail, member);
    }

    /** As people write it: {@code outer.zip!/docs/a.md}. */
    @Override
    public String toString() {
        return member == null ? path : path + SEPARATOR + member;
    }
}
