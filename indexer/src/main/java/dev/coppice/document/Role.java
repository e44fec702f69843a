package dev.coppice.document;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kinds of file that yield to the real thing in a search, unless the query asks for them. */
public enum Role {
    TEST(
            "(^|/)(tests?|specs?|__tests__|__mocks__|testdata|testing|selftests|fixtures)/|(^|/)(test_|conftest\\.)|[._-](tests?|spec)\\.[^/]*$|[a-z0-9](Tests?|Spec|IT)\\.[^/]*$",
            "test spec fixture mock"),
    EXAMPLE("(^|/)_?(examples?|samples?|demos?|bench(es|marks?)?)/", "example sample demo benchmark"),
    VENDORED(
            "(^|/)_?(vendor(ed)?|third[_-]?party|extern(al)?|node_modules|site-packages)/",
            "vendor vendored third dependency"),
    GENERATED(
            "(^|/)(generated|gen|dist)/|\\.(min\\.(js|css)|pb\\.[a-z]+|map|lock)$|_pb2\\.py$|[._]generated\\.[^/]*$|(^|/)package-lock\\.json$",
            "generated minified lockfile"),
    /** It has no text, so only its name can match. */
    ATTACHMENT("(?!)", "attachment image picture photo icon logo screenshot audio video font png jpg svg");

    private static final int HEAD_BYTES = 400;

    private final String paths;
    private final String askedForBy;

    Role(String paths, String askedForBy) {
        this.paths = paths;
        this.askedForBy = askedForBy;
    }

    /** Compiled apart from the enum, because a search needs the roles but not their patterns. */
    private static final class Patterns {
        static final Map<Role, Pattern> PATHS =
                Stream.of(values()).collect(Collectors.toMap(role -> role, role -> Pattern.compile(role.paths)));
        static final Pattern BANNER =
                Pattern.compile("@generated|DO NOT EDIT|(?i:(auto-?|automatically |mechanically )generated)");
    }

    /** A file's roles, as a set of {@link #bit}s. A folder of notes about tests is not a test, so prose has none of those. */
    public static int of(String path, Text text, boolean isCode) {
        int roles = !isCode && text.isBlank(0, text.length()) ? ATTACHMENT.bit() : 0;
        for (Map.Entry<Role, Pattern> entry : Patterns.PATHS.entrySet()) {
            Role role = entry.getKey();
            if ((isCode || role == VENDORED || role == GENERATED)
                    && entry.getValue().matcher(path).find()) roles |= role.bit();
        }
        if (isCode
                && Patterns.BANNER
                        .matcher(text.slice(0, Math.min(text.length(), HEAD_BYTES)))
                        .find()) roles |= GENERATED.bit();
        return roles;
    }

    /** Stored in indexes, so the numbers must not change. */
    public int bit() {
        return switch (this) {
            case TEST -> 1;
            case EXAMPLE -> 2;
            case VENDORED -> 4;
            case GENERATED -> 8;
            case ATTACHMENT -> 16;
        };
    }

    /** Words that show that a query is after this kind of file. */
    public String askedForBy() {
        return askedForBy;
    }
}
