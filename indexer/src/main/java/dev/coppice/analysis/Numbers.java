package dev.coppice.analysis;

/** Numbers with grouped thousands or a decimal part, such as {@code 20,500} and {@code 1.248,17}. */
final class Numbers {
    private Numbers() {}

    /** Where the number ends whose first digits are these. A list, a version or an address is no number. */
    static int end(byte[] text, int start, int digitsEnd) {
        if (start > 1 && (text[start - 1] == ',' || text[start - 1] == '.') && isDigit(text, start - 2))
            return digitsEnd;
        int end = digitsEnd;
        int width = separatorWidth(text, end);
        boolean mayGroup = digitsEnd - start <= 3 && text[start] != '0';
        while (mayGroup
                && width > 0
                && separatorWidth(text, end) == width
                && text[end] == text[digitsEnd]
                && afterDigits(text, end + width) == end + width + 3) end += width + 3;
        boolean hasPoint = separatorWidth(text, end) == 1
                && text[end] != '\''
                && (end == digitsEnd || text[end] != text[digitsEnd]);
        if (hasPoint) end = afterDigits(text, end + 1);
        boolean goesOn = separatorWidth(text, end) > 0
                || (end < text.length && (text[end] == '_' || Character.isLetter(text[end])));
        return goesOn || end - start > 40 ? digitsEnd : end;
    }

    /** Its digits are its parts, and the whole is the same however it was grouped. */
    static Word word(String written) {
        String[] parts = written.split("\\D", -1);
        String digits = String.join("", parts);
        String last = parts[parts.length - 1];
        boolean isGrouped = last.length() == 3
                && parts[0].length() <= 3
                && written.charAt(0) != '0'
                && written.charAt(parts[0].length()) == written.charAt(written.length() - 4);
        return new Word(
                Word.Kind.ORDINARY,
                parts,
                isGrouped ? digits : digits.substring(0, digits.length() - last.length()) + "." + last,
                digits,
                written,
                null);
    }

    /** Of a comma, a point, an apostrophe or a no-break space before a digit; otherwise zero. */
    private static int separatorWidth(byte[] text, int at) {
        if (at + 1 >= text.length) return 0;
        int width = switch (text[at]) {
            case ',', '.', '\'' -> 1;
            case (byte) 0xc2 -> text[at + 1] == (byte) 0xa0 ? 2 : 0;
            case (byte) 0xe2 ->
                at + 2 < text.length
                                && text[at + 1] == (byte) 0x80
                                && (text[at + 2] == (byte) 0xaf || text[at + 2] == (byte) 0x89)
                        ? 3
                        : 0;
            default -> 0;
        };
        return width > 0 && isDigit(text, at + width) ? width : 0;
    }

    static int afterDigits(byte[] text, int start) {
        int at = start;
        while (isDigit(text, at)) at++;
        return at;
    }

    private static boolean isDigit(byte[] text, int at) {
        return at < text.length && text[at] >= '0' && text[at] <= '9';
    }
}
