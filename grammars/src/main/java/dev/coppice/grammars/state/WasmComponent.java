package dev.coppice.grammars.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Checks a component's outer structure, and that it imports and exports exactly the interfaces that a WIT world
 * names. It does not check the types inside those interfaces, nor the core modules' code.
 */
public final class WasmComponent {
    private static final long COMPONENT_PREAMBLE = 0x0061736d_0d000100L;
    private static final long MODULE_PREAMBLE = 0x0061736d_01000000L;
    private static final int LAST_SECTION = 12;
    private static final int IMPORTS = 10;
    private static final int EXPORTS = 11;
    private static final int INSTANCE = 5;

    private WasmComponent() {}

    public static void check(String file, byte[] bytes, String wit) throws InvalidPluginException {
        List<String> imports = new ArrayList<>();
        List<String> exports = new ArrayList<>();
        try {
            ByteBuffer in = ByteBuffer.wrap(bytes);
            long preamble = in.getLong();
            if (preamble != COMPONENT_PREAMBLE) {
                throw new InvalidPluginException(
                        preamble == MODULE_PREAMBLE
                                ? "is a core module; wrap it with `wasm-tools component new`"
                                : "is not a Wasm component");
            }
            while (in.hasRemaining()) {
                int id = Byte.toUnsignedInt(in.get());
                if (id > LAST_SECTION) throw new InvalidPluginException("has a section of the unknown kind " + id);
                ByteBuffer section = sized(in);
                if (id == IMPORTS) readInstances(section, false, imports);
                if (id == EXPORTS) readInstances(section, true, exports);
            }
            requireExactly("import", imports, wit);
            requireExactly("export", exports, wit);
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new InvalidPluginException(file + " is truncated or malformed; build it again");
        } catch (InvalidPluginException e) {
            throw new InvalidPluginException(file + " " + e.getMessage());
        }
    }

    private static void readInstances(ByteBuffer section, boolean exported, List<String> names)
            throws InvalidPluginException {
        for (int count = number(section); count > 0; count--) {
            // Older toolchains put 1 before the name of an interface.
            if (Byte.toUnsignedInt(section.get()) > 1)
                throw new InvalidPluginException("has a kind of name that coppice does not know");
            String name = UTF_8.decode(sized(section)).toString();
            if (section.get() != INSTANCE)
                throw new InvalidPluginException(
                        (exported ? "exports " : "imports ") + name + ", which is not an interface of the world");
            number(section);
            if (exported && section.get() != 0) {
                if (section.get() != INSTANCE)
                    throw new InvalidPluginException("exports " + name + " with a type that is not an interface");
                number(section);
            }
            names.add(name);
        }
        if (section.hasRemaining()) throw new BufferUnderflowException();
    }

    private static void requireExactly(String direction, List<String> actual, String wit)
            throws InvalidPluginException {
        MatchResult pack = Pattern.compile("package (\\S+)(@\\S+);")
                .matcher(wit)
                .results()
                .findFirst()
                .orElseThrow();
        List<String> expected = Pattern.compile("(?m)^\\s*" + direction + " ([\\w-]+);")
                .matcher(wit)
                .results()
                .map(item -> pack.group(1) + "/" + item.group(1) + pack.group(2))
                .sorted()
                .toList();
        if (!actual.stream().sorted().toList().equals(expected)) {
            throw new InvalidPluginException(
                    direction + "s " + actual + ", but the world " + direction + "s exactly " + expected);
        }
    }

    private static ByteBuffer sized(ByteBuffer in) {
        int size = number(in);
        ByteBuffer part = in.slice(in.position(), size);
        in.position(in.position() + size);
        return part;
    }

    /** An unsigned LEB128 number. */
    private static int number(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0 && value <= Integer.MAX_VALUE) return (int) value;
        }
        throw new BufferUnderflowException();
    }
}
