package lockstep;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds the coverage probes of the port's classes, however often those are defined anew. */
public final class Probes {
    private static final Map<String, boolean[]> CLASSES = new ConcurrentHashMap<>();

    private Probes() {}

    /** Called by the classes that java-coverage/Instrument.java has written. */
    public static boolean[] of(String name, int count) {
        CLASSES.putIfAbsent(name, new boolean[count]);
        return CLASSES.get(name);
    }

    static void forget() {
        CLASSES.clear();
    }

    /** For each class, a byte for each probe that tells whether it has run since this was last asked. */
    static Map<String, byte[]> take() {
        Map<String, byte[]> taken = new HashMap<>();
        for (Map.Entry<String, boolean[]> entry : CLASSES.entrySet()) {
            boolean[] probes = entry.getValue();
            byte[] bytes = new byte[probes.length];
            for (int at = 0; at < probes.length; at++) {
                bytes[at] = (byte) (probes[at] ? 1 : 0);
            }
            Arrays.fill(probes, false);
            taken.put(entry.getKey(), bytes);
        }
        return taken;
    }
}
