package dev.coppice.plugin;

import dev.coppice.grammars.state.InvalidPluginException;
import dev.coppice.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a tags query from a grammar's {@code node-types.json}, going by the names that grammars usually give their nodes. */
final class DerivedTags {
    private static final Pattern DEFINES = Pattern.compile(
            "(?:\\w+?_)??(function|func|fun|method|procedure|subroutine|sub|macro|class|struct|interface|trait|protocol|enum|record|union|module|namespace|package|type|typedef|newtype|data|message|service|rpc|contract|rule|recipe|const|constant|field|property|section|table|abstract)(?:_(?:type|alias|synonym))?(?:_(definition|declaration|def|decl|item|statement|specifier|signature|clause|implementation|interface|binding))?");
    private static final Pattern NAME = Pattern.compile("(?:\\w+_)?(?:identifier|name|id)");
    private static final Pattern HEAD = Pattern.compile("(?:\\w+_)?(?:signature|head|header|declarator|statement)");
    private static final Pattern CALLS = Pattern.compile("(?:\\w+_)?(?:call|invocation|application|apply)(?:_\\w+)?");

    private final Map<String, Object> nodes = new TreeMap<>();
    private final StringBuilder query = new StringBuilder();

    private DerivedTags() {}

    static String of(String nodeTypes) throws InvalidPluginException {
        DerivedTags tags = new DerivedTags();
        try {
            for (Object node : Json.listAt(Json.parseObject("{\"nodes\":" + nodeTypes + "}"), "nodes")) {
                if (Boolean.TRUE.equals(Json.at(node, "named"))
                        && Json.at(node, "type") instanceof String type
                        && type.matches("\\w+")) tags.nodes.put(type, node);
            }
        } catch (Json.MalformedException e) {
            throw new InvalidPluginException("its node-types.json is not valid JSON: " + e.getMessage());
        }
        tags.nodes.forEach((type, node) -> {
            if (Json.at(node, "subtypes") == null) tags.add(type, node);
        });
        return tags.query.toString();
    }

    private void add(String type, Object node) {
        if (CALLS.matcher(type).matches()) {
            for (String field : List.of("function", "name", "method")) {
                for (String name : names(Json.at(node, "fields", field)))
                    query.append("(%s %s: (%s) @name) @reference.call\n".formatted(type, field, name));
            }
            return;
        }
        Matcher defines = DEFINES.matcher(type);
        // Without such an ending, a name like this is as often a use as a definition.
        if (!defines.matches()
                || (defines.group(2) == null
                        && type.matches("(.*_)?(type|field|property|module|package|table|record|const|constant)")
                        && !type.equals("data_type"))) return;
        String kind = switch (defines.group(1)) {
            case "func", "fun", "procedure", "subroutine", "sub", "rpc" -> "function";
            case "typedef", "newtype", "data", "abstract" -> "type";
            case "const" -> "constant";
            case "namespace", "package" -> "module";
            default -> defines.group(1);
        };
        for (String pattern : namePatterns(node, 2))
            query.append("(%s %s) @definition.%s\n".formatted(type, pattern, kind));
    }

    /** Where a node's name is: in its field of that name, its first child, or the same within its head. */
    private List<String> namePatterns(Object node, int depth) {
        if (Json.at(node, "fields", "name") != null) return List.of("name: (_) @name");
        List<String> patterns = new ArrayList<>();
        for (String name : names(Json.at(node, "children"))) patterns.add(". (" + name + ") @name");
        for (String child : patterns.isEmpty() && depth > 0 ? types(Json.at(node, "children")) : List.<String>of()) {
            if (!nodes.containsKey(child)
                    || Json.at(nodes.get(child), "subtypes") != null
                    || !(HEAD.matcher(child).matches()
                            || (depth == 1 && CALLS.matcher(child).matches()))) continue;
            for (String inner : namePatterns(nodes.get(child), depth - 1))
                patterns.add("(" + child + " " + inner + ")");
        }
        return patterns;
    }

    private List<String> names(@Nullable Object slot) {
        return types(slot).stream()
                .filter(type -> NAME.matcher(type).matches() && !type.startsWith("_"))
                .toList();
    }

    /** The named types that a field or the children may have, with supertypes spelled out. */
    private List<String> types(@Nullable Object slot) {
        Set<String> types = new LinkedHashSet<>();
        Deque<Object> pending = new ArrayDeque<>(Json.listAt(slot, "types"));
        while (!pending.isEmpty()) {
            String type = String.valueOf(Json.at(pending.pop(), "type"));
            if (nodes.containsKey(type) && types.add(type)) pending.addAll(Json.listAt(nodes.get(type), "subtypes"));
        }
        return List.copyOf(types);
    }
}
