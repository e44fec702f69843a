package dev.coppice.registry;

import static java.util.Objects.requireNonNull;

import dev.coppice.json.Json;
import dev.coppice.json.Records;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON Schemas of requests and results, from the records themselves. */
public final class Schemas {
    private Schemas() {}

    public static Map<String, Object> of(Parameter parameter) {
        Map<String, Object> schema = parameter.isList() && !parameter.name().equals(Parameter.KB)
                ? Json.object("type", "array", "items", of(parameter.itemType()))
                : of(parameter.itemType());
        schema.put(
                "description",
                parameter.name().equals(Parameter.KB)
                        ? "One of the served knowledge bases, by path or name. Leave it out to use them all."
                        : parameter.help());
        return schema;
    }

    public static Map<String, Object> ofRequest(Command<?, ?> command, Map<String, Object> moreProperties) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Parameter parameter : command.parameters()) properties.put(parameter.name(), of(parameter));
        properties.putAll(moreProperties);
        return Json.object(
                "type",
                "object",
                "properties",
                properties,
                "required",
                command.parameters().stream()
                        .filter(Parameter::required)
                        .map(Parameter::name)
                        .toList());
    }

    public static Map<String, Object> of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parameters = generic.getActualTypeArguments();
            return generic.getRawType() == List.class
                    ? Json.object("type", "array", "items", of(parameters[0]))
                    : Json.object("type", "object", "additionalProperties", of(parameters[1]));
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum())
            return Json.object(
                    "type", "string", "enum", requireNonNull(Records.toTree(List.of(plain.getEnumConstants()))));
        if (!plain.isRecord()) {
            return Json.object(
                    "type",
                    plain == String.class
                            ? "string"
                            : plain == boolean.class
                                    ? "boolean"
                                    : plain == double.class || plain == Double.class ? "number" : "integer");
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        for (RecordComponent component : plain.getRecordComponents()) {
            boolean holdsItsOwnKind = component.getGenericType() instanceof ParameterizedType list
                    && list.getActualTypeArguments()[0].equals(plain);
            Map<String, Object> schema = holdsItsOwnKind
                    ? Json.object("type", "array", "items", Json.object("type", "object"))
                    : of(component.getGenericType());
            properties.put(
                    Records.nameOf(component),
                    Records.isNullable(component)
                            ? Json.object("anyOf", List.of(schema, Json.object("type", "null")))
                            : schema);
        }
        return Json.object("type", "object", "properties", properties);
    }
}
