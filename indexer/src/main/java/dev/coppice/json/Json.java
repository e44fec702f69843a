package dev.coppice.json;

import static java.util.Objects.requireNonNull;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Text to and from trees of maps, lists, strings, numbers, booleans and nulls. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Json() {}

    /** Text that is not JSON, or JSON that is not of the expected shape. */
    public static final class MalformedException extends Exception {
        private static final long serialVersionUID = 1;

        public MalformedException(String message) {
            super(message);
        }

        @Override
        public String getMessage() {
            return requireNonNull(super.getMessage());
        }
    }

    /** One line of JSON, for a tree or anything that {@link Records#toTree} takes. */
    public static String write(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(Records.toTree(value), out);
        }
        return escapeUpperControls(text.toString());
    }

    private static void write(@Nullable Object tree, JsonGenerator out) {
        if (tree instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet())
                write(entry.getValue(), out.writeName((String) entry.getKey()));
            out.writeEndObject();
        } else if (tree instanceof List<?> list) {
            out.writeStartArray();
            for (Object item : list) write(item, out);
            out.writeEndArray();
        } else if (tree instanceof String text) out.writeString(text);
        else out.writeRawValue(String.valueOf(tree));
    }

    /** JSON allows these bare, but some terminals obey them. */
    private static String escapeUpperControls(String json) {
        StringBuilder escaped = new StringBuilder(json.length());
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (c >= 0x7f && c <= 0x9f)
                escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
            else escaped.append(c);
        }
        return escaped.toString();
    }

    /** A parser, for callers that need each token's place in the text. */
    public static JsonParser parser(String json) {
        return FACTORY.createParser(ObjectReadContext.empty(), json);
    }

    public static Map<String, @Nullable Object> parseObject(String json) throws MalformedException {
        return parseObject(parser(json));
    }

    /** Also takes the NaN and Infinity that Python writes. */
    public static Map<String, @Nullable Object> parseLeniently(String json) throws MalformedException {
        return parseObject(FACTORY.rebuild()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build()
                .createParser(ObjectReadContext.empty(), json));
    }

    private static Map<String, @Nullable Object> parseObject(JsonParser parser) throws MalformedException {
        try (JsonParser in = parser) {
            if (in.nextToken() != JsonToken.START_OBJECT) throw new MalformedException("expected a JSON object");
            Map<String, @Nullable Object> object = readObject(in);
            if (in.nextToken() != null) throw new MalformedException("there is more after the JSON object");
            return object;
        } catch (JacksonException e) {
            String place = e.getLocation() == null
                    ? ""
                    : "line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr() + ": ";
            throw new MalformedException(place + e.getOriginalMessage());
        }
    }

    public static <T extends Record> T parse(String json, Class<T> type) throws MalformedException {
        return Records.fromTree(parseObject(json), type);
    }

    /** Follows keys down a tree; null where one is missing. */
    public static @Nullable Object at(@Nullable Object tree, String... keys) {
        Object node = tree;
        for (String key : keys) node = node instanceof Map<?, ?> map ? map.get(key) : null;
        return node;
    }

    /** The list under these keys; empty where there is none. */
    public static List<?> listAt(@Nullable Object tree, String... keys) {
        return at(tree, keys) instanceof List<?> list ? list : List.of();
    }

    /** An object that keeps its keys in the order given, as key, value, key, value. */
    public static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        return object;
    }

    private static Map<String, @Nullable Object> readObject(JsonParser in) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (String name = in.nextName(); name != null; name = in.nextName())
            object.put(name, read(in.nextToken(), in));
        return object;
    }

    private static @Nullable Object read(JsonToken token, JsonParser in) {
        return switch (token) {
            case START_OBJECT -> readObject(in);
            case START_ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken())
                    list.add(read(next, in));
                yield list;
            }
            case VALUE_STRING -> in.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            default -> null;
        };
    }
}
