package dev.coppice.document;

import org.jspecify.annotations.Nullable;

/**
 * What is indexed with a document's chunks.
 *
 * @param roles a set of {@link Role#bit}s
 * @param problem why it is degraded, or has no text
 */
public record DocumentInfo(
        Address address,
        String language,
        Metadata metadata,
        int roles,
        @Nullable Problem problem) {}
