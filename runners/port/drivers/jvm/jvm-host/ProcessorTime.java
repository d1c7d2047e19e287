package lockstep;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** The processor time of each of a port's first cases, with that of all threads and of the processes that have ended. */
final class ProcessorTime {
    /** As in ../jvm-host-driver.ts. Reading the time costs a part of a small case. */
    private static final int TIMED_CASES = 10;
    private static final int TICK_MS = 10;
    /** After the name in /proc/self/stat. */
    private static final int FIRST_TIME = 11;
    private static final int TIMES = 4;

    private long takenMs;
    private int cases;

    /** For another program. */
    void restart() {
        cases = 0;
    }

    /** What has been used since the last call, or 0 after the first cases. */
    int takeMs() throws IOException {
        if (cases == TIMED_CASES) {
            return 0;
        }
        cases++;
        long before = takenMs;
        takenMs = 0;
        try (InputStream file = new FileInputStream("/proc/self/stat")) {
            String stat = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(") ") + 2).split(" ");
            for (int at = FIRST_TIME; at < FIRST_TIME + TIMES; at++) {
                takenMs += TICK_MS * Long.parseLong(fields[at]);
            }
        }
        return (int) (takenMs - before);
    }
}
