package dev.coppice.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** A chunk's references, which stay packed until they are asked for. Each is a byte for its kind, its line, and its name after its length. */
public record References(byte[] packed) {
    public static final References NONE = new References(new byte[0]);

    /** A longer name is not kept. */
    public static final int MAX_NAME_BYTES = 255;

    private static final List<Reference.Kind> KINDS = List.of(Reference.Kind.values());

    /** Lines are kept as the distance from {@code firstLine}. */
    public static References of(List<Reference> references, int firstLine) {
        if (references.isEmpty()) return NONE;
        ByteArrayOutputStream out = new ByteArrayOutputStream(references.size() * 16);
        for (Reference reference : references) {
            byte[] name = reference.name().getBytes(UTF_8);
            out.write(KINDS.indexOf(reference.kind()));
            int distance = Math.max(0, reference.line() - firstLine);
            for (; distance > 0x7f; distance >>>= 7) out.write(distance | 0x80);
            out.write(distance);
            out.write(name.length);
            out.writeBytes(name);
        }
        return new References(out.toByteArray());
    }

    public List<Reference> unpack(int firstLine) {
        List<Reference> references = new ArrayList<>();
        for (int at = 0; at < packed.length; ) {
            Reference.Kind kind = KINDS.get(packed[at++]);
            int distance = 0;
            for (int shift = 0; shift == 0 || packed[at - 1] < 0; shift += 7)
                distance |= (packed[at++] & 0x7f) << shift;
            int length = packed[at++] & 0xff;
            references.add(new Reference(new String(packed, at, length, UTF_8), kind, firstLine + distance));
            at += length;
        }
        return references;
    }
}
