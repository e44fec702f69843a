package dev.coppice.document;

/**
 * When a file on which a parser failed is tried again. It counts runs and not time, so that it suits any schedule.
 *
 * @param failures in a row, with the same content; zero if there is nothing to try again
 * @param runsToWait before the next try
 * @param passing the machine was to blame and not the file, as when the parser was killed
 */
public record Retry(int failures, int runsToWait, boolean passing) {
    public static final Retry NONE = new Retry(0, 0, false);
    private static final int LONGEST_WAIT_BITS = 6;

    /** The wait doubles from 1 to 64 runs. A passing failure gets two tries before that. */
    public Retry failedAgain(boolean nowPassing) {
        int doublings = nowPassing ? failures - 2 : failures;
        return new Retry(failures + 1, doublings < 0 ? 0 : 1 << Math.min(doublings, LONGEST_WAIT_BITS), nowPassing);
    }

    public boolean isDue() {
        return failures > 0 && runsToWait == 0;
    }

    public Retry oneRunLater() {
        return runsToWait == 0 ? this : new Retry(failures, runsToWait - 1, passing);
    }
}
