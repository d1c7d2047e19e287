package lockstep.port;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/**
 * Called by the copies of a port that java/trace-probes.ts and java/edits/switch-edits.ts write. It takes its orders
 * from a file that it shares with Lockstep, and records there, so a service needs no restart and a crash loses nothing.
 * runners/port/probe-page.ts is the other end.
 */
public final class Probe {
    private static final int MODE = 0;
    private static final int EDIT = 4;
    private static final int FLIP_SITE = 8;
    private static final int FLIP_COUNT = 12;
    private static final int STEPS = 16;
    private static final int CURSOR = 20;
    private static final int MARKS = 64;
    private static final int MARKING = 1;
    private static final int TRACING = 2;
    private static final int MAX_TEXT = 16_000;

    private static final ByteBuffer PAGE = open();

    private Probe() {}

    private static ByteBuffer open() {
        try (RandomAccessFile file = new RandomAccessFile(System.getProperty("lockstep.page"), "rw")) {
            return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length()).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static int countDown(int counter) {
        int left = Math.max(-1, PAGE.getInt(counter) - 1);
        PAGE.putInt(counter, left);
        return left;
    }

    /** Stops a loop that an edit has made endless, long before a limit on time would. */
    public static void step() {
        if (countDown(STEPS) < 0) {
            throw new Error("too many steps");
        }
    }

    public static boolean on(int edit) {
        return PAGE.getInt(EDIT) == edit;
    }

    /** The body of a lambda that gives nothing may be a call, and not a choice between two. */
    public static <T> T same(T value) {
        return value;
    }

    /** It calls no code of the port's, which might have effects. */
    private static String textOf(Object value) {
        if (value instanceof byte[]) {
            return new String((byte[]) value, 0, Math.min(MAX_TEXT, ((byte[]) value).length), StandardCharsets.ISO_8859_1);
        }
        if (value instanceof char[]) {
            return new String((char[]) value);
        }
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        if (value instanceof BigDecimal && Math.abs(((BigDecimal) value).scale()) < 100) {
            return ((BigDecimal) value).toPlainString();
        }
        boolean isText = value instanceof CharSequence || value instanceof Character || value instanceof Boolean;
        boolean isValue = isText || value instanceof Number || value instanceof java.time.temporal.Temporal;
        return isValue && value.getClass().getClassLoader() == null ? value.toString() : null;
    }

    private static synchronized void record(int site, Object value, int identity) {
        String text = textOf(value);
        int length = text == null ? -1 : Math.min(MAX_TEXT, text.length());
        int at = PAGE.getInt(CURSOR);
        if (at + 12 + 2 * MAX_TEXT > PAGE.capacity()) {
            return;
        }
        PAGE.putInt(at, site).putInt(at + 4, identity).putInt(at + 8, length);
        for (int index = 0; index < length; index++) {
            PAGE.putChar(at + 12 + 2 * index, text.charAt(index));
        }
        PAGE.putInt(CURSOR, at + 12 + 2 * Math.max(0, length));
    }

    private static void note(int site, Object value, boolean hasIdentity) {
        step();
        int mode = PAGE.getInt(MODE);
        if (mode == MARKING) {
            PAGE.put(MARKS + site, (byte) (PAGE.get(MARKS + site) | (Boolean.FALSE.equals(value) ? 2 : 1)));
        } else if (mode == TRACING) {
            record(site, value, hasIdentity ? System.identityHashCode(value) : 0);
        }
    }

    /** After a call that gives nothing. */
    public static void done(int site) {
        note(site, null, false);
    }

    public static <T> T object(int site, T value) {
        note(site, value, true);
        return value;
    }

    public static boolean value(int site, boolean value) {
        boolean isFlipped = PAGE.getInt(FLIP_SITE) == site && countDown(FLIP_COUNT) == 0;
        note(site, value != isFlipped, false);
        return value != isFlipped;
    }

    public static byte value(int site, byte value) {
        note(site, value, false);
        return value;
    }

    public static short value(int site, short value) {
        note(site, value, false);
        return value;
    }

    public static char value(int site, char value) {
        note(site, value, false);
        return value;
    }

    public static int value(int site, int value) {
        note(site, value, false);
        return value;
    }

    public static long value(int site, long value) {
        note(site, value, false);
        return value;
    }

    public static float value(int site, float value) {
        note(site, value, false);
        return value;
    }

    public static double value(int site, double value) {
        note(site, value, false);
        return value;
    }
}
