package lockstep;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** One run of a port's main method, on the host's own thread and with standard streams of its own. */
final class PortRun {
    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }

    private static final int MAX_ERRORS = 1 << 13;
    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();
    private static final Locale LOCALE = Locale.getDefault();
    private static final TimeZone ZONE = TimeZone.getDefault();
    private static final Runnable NOTHING = () -> {};
    private static volatile PortRun current;

    private final PortClasses classes;
    private final File inputFile;
    private final File outputFile;
    private final byte[] input;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final Host host;
    private final List<String> resultPaths;
    private final Thread main = Thread.currentThread();
    private FileInputStream inputStream;
    private volatile FileOutputStream outputStream;
    private boolean ended;

    PortRun(PortClasses classes, CaseFolder folder, byte[] input, Host host, List<String> resultPaths) {
        this.classes = classes;
        this.input = input;
        this.host = host;
        this.resultPaths = resultPaths;
        inputFile = new File(folder.root, "stdin");
        outputFile = new File(folder.root, "stdout");
    }

    private void takeStreams() {
        current = this;
        System.setIn(new ByteArrayInputStream(input));
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                // A logging framework that stays loaded may have kept this stream from an earlier case.
                PortRun run = current;
                (run.outputStream == null ? run.output : run.outputStream).write(bytes, offset, length);
            }
        }));
        System.setErr(new PrintStream(errors));
    }

    void run(String[] arguments, boolean keepsClasses) throws InterruptedException {
        takeStreams();
        main.setContextClassLoader(classes.loaderForNextCase(keepsClasses));
        Throwable thrown = null;
        try {
            Class<?> type = Class.forName(classes.mainClass, true, main.getContextClassLoader());
            Method method = type.getMethod("main", String[].class);
            method.setAccessible(true);
            method.invoke(null, (Object) arguments);
        } catch (InvocationTargetException error) {
            thrown = error.getCause();
        } catch (ReflectiveOperationException | Error error) {
            thrown = error;
        }
        if (thrown instanceof Error && !(thrown instanceof Exit)) {
            // A class may be left half initialised.
            classes.discardLoader();
        }
        if (thrown != null && !ended) {
            System.err.print("Exception in thread \"main\" ");
            thrown.printStackTrace();
        }
        Thread.interrupted();
        for (Thread other = otherThread(); other != null && !ended; other = otherThread()) {
            other.join();
        }
        end(thrown == null ? 0 : 1, thrown != null);
    }

    private synchronized void end(int status, boolean uncaught) {
        try {
            if (!ended) {
                // A wrapper of Lockstep's may have results still to write.
                ((Runnable) System.getProperties().getOrDefault("lockstep.before-end", NOTHING)).run();
                host.takeResults(this, status, uncaught, resultPaths);
            }
            ended = true;
            if (Thread.currentThread() != main) {
                host.send(false);
            }
        } catch (IOException error) {
            Runtime.getRuntime().halt(74);
        }
    }

    /** A thread that would keep a JVM alive after main has returned. */
    private Thread otherThread() {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
            if (threads[index] != main && !threads[index].isDaemon()) {
                return threads[index];
            }
        }
        return null;
    }

    /** The results are taken first, as a real exit would leave them: unwinding the port may flush its writers. */
    static void exit(int status) {
        current.end(status & 0xff, false);
        throw new Exit();
    }

    /** Standard streams are files only for a port that asks for their descriptors. */
    static void beforeDefining() {
        if (Redirects.usesDescriptors && current.outputStream == null) {
            current.openDescriptors();
        }
    }

    private void openDescriptors() {
        try {
            CaseFolder.write(inputFile, input);
            inputStream = new FileInputStream(inputFile);
            outputStream = new FileOutputStream(outputFile);
            Redirects.in = inputStream.getFD();
            Redirects.out = outputStream.getFD();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    byte[] output() throws IOException {
        if (outputStream != null) {
            output.write(CaseFolder.read(outputFile));
        }
        return output.toByteArray();
    }

    byte[] errors() {
        return java.util.Arrays.copyOf(errors.toByteArray(), Math.min(errors.size(), MAX_ERRORS));
    }

    /** Puts back what a port may change, and returns whether the JVM is fit for another case. */
    boolean finish() throws IOException {
        if (outputStream != null) {
            inputStream.close();
            outputStream.close();
        }
        System.setProperties((Properties) PROPERTIES.clone());
        Locale.setDefault(LOCALE);
        TimeZone.setDefault(ZONE);
        return otherThread() == null && !(classes.keepsFrameworks() && Frameworks.haveLeftTooMuch());
    }
}
