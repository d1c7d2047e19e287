package lockstep;

import java.io.FileDescriptor;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Stands in for the members of the JDK that would end the JVM, or reach its real streams and variables. */
public final class Redirects {
    public static FileDescriptor in;
    public static FileDescriptor out;
    /** Whether any class of the port names FileDescriptor.in or FileDescriptor.out. */
    static volatile boolean usesDescriptors;

    private static final String SELF = "lockstep/Redirects";
    private static final Set<String> DESCRIPTORS = Set.of("java/io/FileDescriptor.in", "java/io/FileDescriptor.out");

    private Redirects() {}

    public static void exit(int status) {
        PortRun.exit(status);
    }

    public static Map<String, String> getenv() {
        return Handover.environment;
    }

    public static String getenv(String name) {
        return getenv().get(Objects.requireNonNull(name));
    }

    /** Points a class's references to those members at this class. */
    static byte[] rewrite(byte[] original) {
        byte[] rewritten = ConstantPool.redirect(original, DESCRIPTORS, SELF);
        usesDescriptors |= rewritten != original;
        rewritten = ConstantPool.redirect(rewritten, Set.of("java/lang/System.exit"), SELF);
        if (Handover.environment == null) {
            return rewritten;
        }
        return ConstantPool.redirect(rewritten, Set.of("java/lang/System.getenv"), SELF);
    }
}
