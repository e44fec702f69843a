package dev.coppice.extract.pdf;

import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.jspecify.annotations.Nullable;

/** What people have added to a page: the values in its form, and comments. */
final class Annotations {
    private static final int PASSWORD_FLAG = 1 << 13;
    private static final int MAX_ANCESTORS = 20;

    private Annotations() {}

    static String textOf(PDAnnotation annotation) {
        if (annotation.isHidden() || "Popup".equals(annotation.getSubtype())) return "";
        if (!"Widget".equals(annotation.getSubtype())) return Objects.requireNonNullElse(annotation.getContents(), "");
        COSDictionary field = annotation.getCOSObject();
        for (int i = 0; i < MAX_ANCESTORS && field != null && !field.containsKey(COSName.V); i++)
            field = field.getCOSDictionary(COSName.PARENT);
        return field == null || (field.getInt(COSName.FF, 0) & PASSWORD_FLAG) != 0
                ? ""
                : textOf(field.getDictionaryObject(COSName.V));
    }

    private static String textOf(@Nullable COSBase value) {
        return switch (value) {
            case COSString text -> text.getString();
            case COSStream text -> text.toTextString();
            case COSArray choices ->
                choices.toList().stream()
                        .filter(COSString.class::isInstance)
                        .map(Annotations::textOf)
                        .collect(Collectors.joining(", "));
            case null, default -> "";
        };
    }

    /** Whether any text that it has is in its appearance alone, as a stamp's or a button's is. */
    static boolean isOnlyDrawn(PDAnnotation annotation) {
        COSDictionary own = annotation.getCOSObject();
        // A tick is a letter of a symbol font.
        return !annotation.isHidden()
                && !own.containsKey(COSName.AS)
                && annotation.getNormalAppearanceStream() != null
                && textOf(annotation).isBlank();
    }
}
