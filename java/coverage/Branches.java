package lockstep;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.internal.data.CRC64;

/**
 * Turns probes into branches, for one port after another. A request is a line for each class and then an empty line. A
 * line has the class's name, a 0 or 1 for each of its probes, and its original bytes in Base64. The answer is a line of
 * the class, a source line, its missed branches and all its branches, for each source line that has any, and then an
 * empty line.
 */
public final class Branches {
    private Branches() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        StringBuilder output = new StringBuilder();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.isEmpty()) {
                System.out.write(output.append('\n').toString().getBytes(StandardCharsets.UTF_8));
                System.out.flush();
                output.setLength(0);
            } else {
                analyse(line.split(" "), output);
            }
        }
    }

    private static void analyse(String[] parts, StringBuilder output) throws IOException {
        byte[] original = Base64.getDecoder().decode(parts[2]);
        boolean[] probes = new boolean[parts[1].length()];
        for (int at = 0; at < probes.length; at++) {
            probes[at] = parts[1].charAt(at) == '1';
        }
        ExecutionDataStore store = new ExecutionDataStore();
        store.put(new ExecutionData(CRC64.classId(original), parts[0].replace('.', '/'), probes));
        new Analyzer(store, coverage -> print(parts[0], coverage, output)).analyzeClass(original, parts[0]);
    }

    private static void print(String name, IClassCoverage coverage, StringBuilder output) {
        for (int line = coverage.getFirstLine(); line <= coverage.getLastLine(); line++) {
            ICounter branches = coverage.getLine(line).getBranchCounter();
            if (branches.getTotalCount() > 0) {
                output.append(name).append(' ').append(line).append(' ').append(branches.getMissedCount());
                output.append(' ').append(branches.getTotalCount()).append('\n');
            }
        }
    }
}
