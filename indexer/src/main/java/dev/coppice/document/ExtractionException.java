package dev.coppice.document;

import static java.util.Objects.requireNonNull;

/** A parser could not give a file its structure. */
public final class ExtractionException extends Exception {
    private static final long serialVersionUID = 1;
    private static final int MAX_DETAIL = 500;

    private final Reason reason;

    private final boolean passing;

    public ExtractionException(Reason reason, String detail) {
        this(reason, detail, false);
    }

    /** A passing failure is the machine's and not the file's, so another try may well succeed. */
    public ExtractionException(Reason reason, String detail, boolean passing) {
        super(detail.length() > MAX_DETAIL ? detail.substring(0, MAX_DETAIL) + "…" : detail);
        this.reason = reason;
        this.passing = passing;
    }

    public boolean isPassing() {
        return passing;
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
