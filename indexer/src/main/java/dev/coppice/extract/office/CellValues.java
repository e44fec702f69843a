package dev.coppice.extract.office;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Writes a workbook's numbers as they are shown, unless that would lose digits or leave a date in doubt. */
public final class CellValues {
    private static final MathContext PRECISION = new MathContext(15);
    private static final Pattern NOT_CODES = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|\\\\.");
    private static final Pattern UNAMBIGUOUS =
            Pattern.compile(".*\\d{4}-\\d\\d-\\d\\d.*|(?=.*\\p{L}{3})(?=.*\\d{4}).*");

    private final DataFormatter formatter = new DataFormatter(Locale.US);
    private final Map<String, Boolean> showsDay = new HashMap<>();
    private final boolean from1904;

    CellValues(boolean from1904) {
        this.from1904 = from1904;
    }

    /** Whether a date is in ISO's form, or has its year in full and its month by name. */
    private static boolean isUnambiguous(String date) {
        return date.length() < 200 && UNAMBIGUOUS.matcher(date).matches();
    }

    /** A date as it is shown if that leaves no doubt, or else in ISO's form, with any words that were shown. */
    public static String date(String shown, String iso) {
        if (isUnambiguous(shown)) return shown;
        return shown.codePoints().anyMatch(Character::isLetter) ? iso + " (" + shown + ")" : iso;
    }

    String of(double value, int formatId, @Nullable String format) {
        if (!Double.isFinite(value)) return "";
        // East Asian dates have built-in formats that the standard leaves unspelled.
        boolean isLocalDate =
                (formatId >= 27 && formatId <= 31) || formatId == 36 || (formatId >= 50 && formatId <= 58);
        if (isLocalDate && DateUtil.isValidExcelDate(value)) return iso(value);
        if (format == null || format.equalsIgnoreCase("General") || format.equals("@") || format.startsWith("reserved"))
            return plain(value);
        String shown = formatter.formatRawCellContents(value, formatId, format, from1904);
        boolean isDate = showsDay.computeIfAbsent(
                format,
                _ -> DateUtil.isADateFormat(formatId, format)
                        && NOT_CODES.matcher(format).replaceAll("").matches("(?is).*(d|y|mmm).*"));
        return isDate && DateUtil.isValidExcelDate(value) ? date(shown, iso(value)) : shown;
    }

    private String iso(double value) {
        LocalDateTime time = DateUtil.getLocalDateTime(value, from1904, true);
        return time.equals(time.truncatedTo(ChronoUnit.DAYS))
                ? time.toLocalDate().toString()
                : time.toString().replace('T', ' ');
    }

    private static String plain(double value) {
        if (value == (long) value && Math.abs(value) < 1e15) return Long.toString((long) value);
        BigDecimal number = BigDecimal.valueOf(value).round(PRECISION).stripTrailingZeros();
        return Math.abs(number.scale()) > 30 ? number.toString() : number.toPlainString();
    }
}
