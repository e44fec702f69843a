package dev.coppice.scan;

/** Text that a regular expression's engine may look at only so often, which bounds one that backtracks. */
public final class MeteredText implements CharSequence {
    /** The steps ran out. */
    public static final class ExhaustedException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final String text;
    private final long maxSteps;
    private final Runnable nowAndThen;
    private long steps;

    public MeteredText(String text, long maxSteps, Runnable nowAndThen) {
        this.text = text;
        this.maxSteps = maxSteps;
        this.nowAndThen = nowAndThen;
    }

    @Override
    public char charAt(int index) {
        if ((++steps & 1023) == 0) {
            nowAndThen.run();
            if (steps > maxSteps) throw new ExhaustedException();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
