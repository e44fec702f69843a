package dev.coppice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.api.KnowledgeBase;
import dev.coppice.config.CoppiceException;
import dev.coppice.config.ExitCode;
import dev.coppice.config.Key;
import dev.coppice.files.SafeFiles;
import dev.coppice.json.Json;
import dev.coppice.json.Records;
import dev.coppice.registry.Command;
import dev.coppice.registry.Parameter;
import dev.coppice.registry.Schemas;
import dev.coppice.web.Served;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Each file under {@code released} lists what one release offers, and is never changed. */
class ReleasedSurfaceTest extends SandboxTest {
    private static final Path RELEASED = Tools.CHECKOUT.resolve("indexer/src/test/resources/released");

    private final Set<String> offered = new TreeSet<>();

    @Test
    void nothingThatWasReleasedHasGone() throws Exception {
        Cli.registry().commands().forEach(this::addCommand);
        for (Parameter option : Parameter.GLOBAL) offered.add("option " + option.option() + " " + option.alias());
        for (ExitCode code : ExitCode.values()) offered.add("exit " + code.number() + " " + code);
        for (Key<?> key : Key.ALL) offered.add("setting " + key.name());
        addServer();
        Set<Class<?>> seen = new HashSet<>();
        addJavaType(KnowledgeBase.class, seen);
        addJavaType(CoppiceException.class, seen);
        List<String> lines = offered.stream().map(String::strip).toList();
        Files.write(Tools.CHECKOUT.resolve("target/surface.txt"), lines);

        assertThat(SafeFiles.list(RELEASED))
                .isNotEmpty()
                .allSatisfy(release -> assertThat(Files.readAllLines(release))
                        .filteredOn(line -> !lines.contains(line))
                        .as("gone since %s", release.getFileName())
                        .isEmpty());
    }

    private void addCommand(Command<?, ?> command) {
        String name = command.spec().name();
        for (Command.Surface surface : command.spec().surfaces()) offered.add("command " + name + " on " + surface);
        int position = 0;
        for (Parameter parameter : command.parameters()) {
            String argument = "argument " + name + " " + parameter.name();
            offered.add(argument + " " + parameter.itemType().getSimpleName());
            if (parameter.isPositional()) offered.add(argument + " at " + position++);
            if (parameter.isList()) offered.add(argument + " repeats");
            if (!parameter.required()) offered.add(argument + " is optional");
            if (!parameter.alias().isEmpty()) offered.add(argument + " as " + parameter.alias());
            parameter.choices().forEach(choice -> offered.add(argument + " = " + choice));
        }
        addFields("field " + name + " ", command.resultType(), new HashSet<>());
    }

    private void addFields(String path, Type type, Set<Type> enclosing) {
        if (type instanceof ParameterizedType generic) {
            addFields(path + "[]", List.of(generic.getActualTypeArguments()).getLast(), enclosing);
        } else if (!((Class<?>) type).isRecord()) {
            Map<String, Object> schema = Schemas.of(type);
            offered.add(path + " " + schema.get("type"));
            Json.listAt(schema, "enum").forEach(value -> offered.add(path + " = " + value));
        } else if (enclosing.add(type)) {
            for (RecordComponent field : ((Class<?>) type).getRecordComponents())
                addFields(path + "." + Records.nameOf(field), field.getGenericType(), enclosing);
            enclosing.remove(type);
        }
    }

    private void addServer() throws Exception {
        box.write("a.md", "x");
        try (Served server = new Served(box)) {
            server.awaitFresh();
            Set<String> routes =
                    new TreeSet<>(List.of("/", "/api/health", "/openapi.json", "/api/openapi.json", "/mcp"));
            ((Map<?, ?>) server.get("openapi.json").at("paths")).keySet().forEach(path -> routes.add((String) path));
            for (String route : routes) {
                if (!Set.of(404, 405).contains(server.get(route.substring(1)).exit()))
                    offered.add("route GET " + route);
                if (!Set.of(404, 405)
                        .contains(server.request(route.substring(1), "{}").exit())) offered.add("route POST " + route);
            }
            server.get("health").json().keySet().forEach(field -> offered.add("field /health ." + field));
            Outcome tools = server.request("mcp", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}");
            for (Object tool : Json.listAt(tools.json(), "result", "tools")) {
                for (Object argument : ((Map<?, ?>) Json.at(tool, "inputSchema", "properties")).keySet())
                    offered.add("tool " + Json.at(tool, "name") + " " + argument);
            }
        }
    }

    private void addJavaType(Type type, Set<Class<?>> seen) {
        if (type instanceof ParameterizedType generic) {
            for (Type argument : generic.getActualTypeArguments()) addJavaType(argument, seen);
        }
        if (!(type instanceof Class<?> own) || !own.getName().startsWith("dev.coppice.") || !seen.add(own)) return;
        for (Class<?> outer = own; outer != null; outer = outer.getEnclosingClass()) {
            if (Modifier.isPublic(outer.getModifiers())) offered.add("java public " + outer.getName());
        }
        for (Class<?> face : own.getInterfaces()) offered.add("java " + own.getName() + " is " + face.getName());
        for (java.lang.reflect.Field field : own.getFields()) offered.add("java " + field.toGenericString());
        List<Executable> members = new ArrayList<>(List.of(own.getConstructors()));
        members.addAll(List.of(own.getMethods()));
        for (Executable member : members) {
            if (!member.getDeclaringClass().equals(own)) continue;
            offered.add("java " + member.toGenericString().replace("final ", ""));
            for (Type parameter : member.getGenericParameterTypes()) addJavaType(parameter, seen);
            if (member instanceof Method method) addJavaType(method.getGenericReturnType(), seen);
        }
    }
}
