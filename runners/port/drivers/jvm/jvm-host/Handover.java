package lockstep;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Lets a warm JVM go on to another program of the same build. Neither program may use a part of the JDK that keeps
 * state, so that no result depends on which program came before.
 */
final class Handover {
    private static final String STATELESS = String.join("|",
            "lang/(?!Thread|Runtime(?!Exception)|Process|ClassLoader|Module|Security|(?!invoke/|runtime/)[a-z]+/)",
            "util/(?!Timer|ServiceLoader|ResourceBundle|logging/|prefs/|concurrent/(?!atomic/|ConcurrentHashMap))",
            "time/(?!zone/)",
            "(io|nio|math|text)/");
    private static final Pattern MAY_KEEP_STATE =
            Pattern.compile("java/(?!" + STATELESS + ")|javax/|jdk/|sun/|String;\\)Ljava/lang/Class;|loadLibrary|findStatic");
    private static final String SHARED_FILES = sharedFiles();

    /** Whether no class so far may have left state in the JDK. */
    static volatile boolean isPossible = true;
    /** That of the program in hand, or null while it is the one with which the JVM was started. */
    static volatile Map<String, String> environment;

    private Handover() {}

    private static String sharedFiles() {
        return Arrays.deepToString(new String[][] {new File("/tmp").list(), new File("/dev/shm").list()});
    }

    /** The case in hand gets no answer, and the next one gets a new JVM. */
    private static void refuse() {
        Runtime.getRuntime().halt(0);
    }

    static void beforeDefining(byte[] bytes) {
        if (isPossible && MAY_KEEP_STATE.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).find()) {
            noteState();
        }
    }

    static void noteState() {
        isPossible = false;
        if (environment != null) {
            refuse();
        }
    }

    /** Takes the names and values of the variables for the next program's files, in turn. All others stay. */
    static void begin(List<String> fileVariables) {
        if (!sharedFiles().equals(SHARED_FILES)) {
            refuse();
        }
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.keySet().removeIf(name -> name.startsWith("DD_"));
        for (int at = 0; at < fileVariables.size(); at += 2) {
            variables.put(fileVariables.get(at), fileVariables.get(at + 1));
        }
        environment = Collections.unmodifiableMap(variables);
        Redirects.usesDescriptors = false;
        Probes.forget();
    }
}
