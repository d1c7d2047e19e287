package lockstep;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs a port on one case after another in one JVM. ../jvm-host-driver.ts is the other end of its messages.
 *
 * <p>Arguments: the case folder, the main class (or "" to take it from the first jar), the class path, and a folder of
 * classes with probes that stand in for those of the class path (or "").
 */
public final class Host {
    /** Starts each answer, so that what the JVM itself prints is never taken for one. */
    private static final long MAGIC = 0x4c4f434b53544550L;

    private final DataInputStream requests =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in), 1 << 16));
    private final DataOutputStream answers =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final DataOutputStream answer = new DataOutputStream(body);
    private final Surroundings surroundings = new Surroundings();
    private final CaseFolder folder;
    private final String classPath;
    private final String probed;
    private final ProcessorTime time = new ProcessorTime();
    private PortClasses classes;

    private Host(String[] arguments) throws IOException {
        folder = new CaseFolder(new File(arguments[0]));
        classPath = arguments[2];
        probed = arguments[3];
        classes = new PortClasses(arguments[1], classPath, probed);
    }

    public static void main(String[] arguments) throws Exception {
        Host host = new Host(arguments);
        try {
            while (true) {
                host.serve();
            }
        } catch (EOFException closed) {
            Runtime.getRuntime().halt(0);
        }
    }

    private byte[] readBytes() throws IOException {
        byte[] bytes = new byte[Integer.reverseBytes(requests.readInt())];
        requests.readFully(bytes);
        return bytes;
    }

    private List<byte[]> readList() throws IOException {
        List<byte[]> list = new ArrayList<>();
        for (int count = Integer.reverseBytes(requests.readInt()); count > 0; count--) {
            list.add(readBytes());
        }
        return list;
    }

    private List<String> readTexts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (byte[] bytes : readList()) {
            texts.add(new String(bytes, StandardCharsets.UTF_8));
        }
        return texts;
    }

    private void serve() throws IOException, InterruptedException {
        List<String> arguments = readTexts();
        List<String> folders = readTexts();
        List<String> inputPaths = readTexts();
        List<byte[]> inputs = readList();
        List<String> unwritable = readTexts();
        List<String> resultPaths = readTexts();
        byte[] standardInput = readBytes();
        boolean keepsClasses = requests.readInt() != 0;
        List<String> wanted = readTexts();
        List<String> nextProgram = readTexts();
        if (!nextProgram.isEmpty()) {
            Handover.begin(nextProgram.subList(1, nextProgram.size()));
            classes = new PortClasses(nextProgram.get(0), classPath, probed);
            time.restart();
        }

        folder.prepare(folders, inputPaths, inputs);
        for (String path : unwritable) {
            CaseFolder.makeUnwritable(path);
        }
        PortRun run = new PortRun(classes, folder, standardInput, this, resultPaths);
        // A constant may have been made from the clock, the locale or the zone.
        if (surroundings.enter(wanted)) {
            classes.discardLoader();
        }
        run.run(arguments.toArray(new String[0]), keepsClasses);
        send(run.finish());
    }

    /** Takes the results as they stand at this moment. They are sent once the port has unwound. */
    void takeResults(PortRun run, int status, boolean uncaught, List<String> resultPaths) throws IOException {
        body.reset();
        answer.writeInt(Integer.reverseBytes(uncaught ? 1 : 0));
        answer.writeInt(Integer.reverseBytes(status));
        writeBytes(answer, run.errors());
        writeBytes(answer, run.output());
        for (String path : resultPaths) {
            byte[] result = path.isEmpty() ? null : CaseFolder.read(new File(path));
            answer.writeInt(Integer.reverseBytes(result == null ? 0 : 1));
            writeBytes(answer, result == null ? new byte[0] : result);
        }
    }

    void send(boolean reusable) throws IOException {
        Map<String, byte[]> probes = Probes.take();
        answer.writeInt(Integer.reverseBytes(probes.size()));
        for (Map.Entry<String, byte[]> entry : probes.entrySet()) {
            writeBytes(answer, entry.getKey().getBytes(StandardCharsets.UTF_8));
            writeBytes(answer, entry.getValue());
        }
        answer.writeInt(Integer.reverseBytes(Handover.isPossible ? 1 : 0));
        answer.writeInt(Integer.reverseBytes(reusable ? 1 : 0));
        answer.writeInt(Integer.reverseBytes(classes.keepsFrameworks() ? 1 : 0));
        answer.writeInt(Integer.reverseBytes(time.takeMs()));
        answers.writeLong(MAGIC);
        writeBytes(answers, body.toByteArray());
        answers.flush();
        if (!reusable) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void writeBytes(DataOutputStream to, byte[] bytes) throws IOException {
        to.writeInt(Integer.reverseBytes(bytes.length));
        to.write(bytes);
    }
}
