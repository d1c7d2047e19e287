package lockstep;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** A private PostgreSQL server on loopback, with its clock stopped. It ends with this JVM, however that ends. */
final class Postgres {
    private static final Map<String, Postgres> BY_CLOCK = new HashMap<>();
    static final List<String> DRIVERS = List.of("/usr/share/java/postgresql.jar", "/usr/share/java/postgresql-jdbc.jar");
    private static final long START_SECONDS = 120;
    /** Its input is a pipe from this JVM: first the password and the clock's library, then the end, on which it clears up. */
    private static final String KEEPER = String.join("\n",
            "trap '' HUP INT TERM PIPE",
            "for bin in \"$(dirname \"$(command -v initdb)\")\" /usr/lib/postgresql/*/bin; do [ -x \"$bin/initdb\" ] && break; done",
            "[ -x \"$bin/initdb\" ] || { echo 'initdb is not found. Install postgresql'; exit 1; }",
            "home=$(mktemp -d /tmp/lockstep-reproduction-XXXXXX) && cd \"$home\" || exit 1",
            "trap 'rm -rf \"$home\"' EXIT",
            "read -r password && read -r library || exit 1",
            "echo \"$password\" >password && echo \"$library\" | base64 -d >clock.so",
            "\"$bin/initdb\" -U lockstep -A password --pwfile password -E UTF8 --no-locale --no-sync data >/dev/null || exit 1",
            "LD_PRELOAD=$home/clock.so \"$bin/postgres\" -D data -k '' -h 127.0.0.1 -p \"$1\" -c fsync=off -c autovacuum=off </dev/null &",
            "read -r end; kill -QUIT $!; wait");

    private final Driver driver;
    final String password = UUID.randomUUID().toString();
    final int port;

    private Postgres(Sheet settings, String clock, List<String> classpath) throws Exception {
        driver = driverIn(classpath);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        start(settings, clock);
    }

    static synchronized Postgres of(Sheet settings, String clock, List<String> classpath) throws Exception {
        if (!BY_CLOCK.containsKey(clock)) {
            BY_CLOCK.put(clock, new Postgres(settings, clock, classpath));
        }
        return BY_CLOCK.get(clock);
    }

    /** The system's JDBC driver, for a port that uses a database. */
    static List<String> libraries(Sheet settings) {
        List<String> found = new ArrayList<>(settings.all("database").isEmpty() ? List.of() : DRIVERS);
        found.removeIf(path -> !new File(path).exists());
        return found;
    }

    private static Driver driverIn(List<String> classpath) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : classpath) {
            urls.add(new File(entry).toURI().toURL());
        }
        try {
            return (Driver) new URLClassLoader(urls.toArray(new URL[0])).loadClass("org.postgresql.Driver").getConstructor().newInstance();
        } catch (ClassNotFoundException missing) {
            throw new CannotRun("PostgreSQL's JDBC driver is not found. Install libpostgresql-jdbc-java");
        }
    }

    private void start(Sheet settings, String clock) throws IOException, InterruptedException, CannotRun {
        // PostgreSQL refuses to run as root.
        boolean isRoot = System.getProperty("user.name").equals("root");
        List<String> words = new ArrayList<>(isRoot ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of());
        words.addAll(List.of("sh", "-c", KEEPER, "lockstep-postgres", "" + port));
        Path log = Scratch.folder().resolve("log");
        ProcessBuilder builder = new ProcessBuilder(words).directory(new File("/")).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(Map.of("TZ", "UTC", "LOCKSTEP_CLOCK", clock));
        byte[] library = Files.readAllBytes(Path.of(ClockStoppers.libraryFolder(settings), ClockStoppers.LIBRARY));
        Process keeper = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(keeper)));
        try {
            keeper.getOutputStream().write((password + "\n" + Base64.getEncoder().encodeToString(library) + "\n").getBytes(StandardCharsets.US_ASCII));
            keeper.getOutputStream().flush();
        } catch (IOException endedAtOnce) {
            keeper.waitFor();
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
        // The port is tried only once this server holds it.
        while (!Files.readString(log, StandardCharsets.ISO_8859_1).contains("ready to accept connections")) {
            String said = Files.readString(log, StandardCharsets.ISO_8859_1);
            if (keeper.waitFor(50, TimeUnit.MILLISECONDS) || said.contains("FATAL") || System.nanoTime() > deadline) {
                throw new CannotRun("PostgreSQL does not start: " + Files.readString(log, StandardCharsets.ISO_8859_1).strip());
            }
        }
    }

    private static void stop(Process keeper) {
        try {
            keeper.getOutputStream().close();
            keeper.waitFor(START_SECONDS, TimeUnit.SECONDS);
        } catch (IOException | InterruptedException gone) {
            keeper.destroy();
        }
    }

    String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=lockstep&password=" + password;
    }

    Connection connect(String database) throws SQLException {
        return driver.connect(url(database), new Properties());
    }
}
