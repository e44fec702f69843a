package dev.coppice.document;

import java.util.HashMap;
import java.util.Map;

public final class Tune {
    public static final Map<String, Float> V = new HashMap<>();

    public static float f(String n, float d) {
        return V.getOrDefault(n, d);
    }
}
