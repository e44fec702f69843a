package dev.coppice.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a field's value may be asked for. */
public final class FieldValues {
    private static final Pattern DATE = Pattern.compile("((\\d{4})-\\d\\d)-\\d\\d(?=$|[T ])");
    private static final Pattern MAILBOX = Pattern.compile("(?:\"?([^<>]*?)\"? *<)?(([^\\s<>@]++)@([^\\s<>@]++))>?");

    private FieldValues() {}

    /** The value itself; a date's day, month and year; a mailbox's name, address and their parts. */
    public static List<String> forms(String value) {
        List<String> forms = new ArrayList<>(List.of(value));
        Matcher date = DATE.matcher(value);
        if (date.lookingAt()) Collections.addAll(forms, date.group(), date.group(1), date.group(2));
        Matcher mailbox = MAILBOX.matcher(value);
        if (value.contains("@") && mailbox.matches()) {
            Collections.addAll(forms, mailbox.group(2), mailbox.group(3), mailbox.group(4));
            String name = requireNonNullElse(mailbox.group(1), "");
            forms.add(name);
            Collections.addAll(forms, name.split("[ ,]+", -1));
        }
        forms.removeIf(String::isEmpty);
        return forms;
    }
}
