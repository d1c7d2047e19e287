package lockstep;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;

/** A port that is built, and the command that starts it with its clock stopped. */
final class Port {
    final Sheet settings;
    private final List<String> command;
    private final List<String> classpath;
    private final Path javaHome;

    private Port(Sheet settings, List<String> command, List<String> classpath, Path javaHome) {
        this.settings = settings;
        this.command = command;
        this.classpath = new ArrayList<>(classpath);
        this.classpath.addAll(Postgres.libraries(settings));
        this.javaHome = javaHome;
    }

    /** Builds the port from a portfolio as it is now, and writes nothing there. */
    static Port build(Sheet settings, Path portfolio) throws IOException, InterruptedException, CannotRun {
        if (!Files.isDirectory(portfolio)) {
            throw new CannotRun("there is no portfolio at " + portfolio + ". Name the folder that holds lockstep.yaml");
        }
        String home = settings.word("java_home");
        boolean hasOwnJdk = home != null && Files.isDirectory(portfolio.resolve(home));
        Path javaHome = hasOwnJdk ? portfolio.resolve(home) : Path.of(System.getProperty("java.home"));
        Build build = Build.of(settings, portfolio, javaHome);
        List<String> command = new ArrayList<>();
        for (String word : settings.words("command")) {
            command.add(build.whole(word, command.isEmpty()));
        }
        return command.isEmpty() ? onClasspath(settings, build.classpath(settings), javaHome) : new Port(settings, command, List.of(), javaHome);
    }

    static Port onClasspath(Sheet settings, List<String> given, Path javaHome) throws IOException, InterruptedException, CannotRun {
        List<String> classpath = new ArrayList<>(given);
        classpath.addAll(settings.words("libraries"));
        List<Path> drivers = new ArrayList<>();
        settings.words("driver").forEach(name -> drivers.add(settings.folder.resolve(name)));
        if (!drivers.isEmpty()) {
            Path classes = Scratch.folder();
            String failure = Build.compile(javaHome, drivers, classpath, classes);
            if (failure != null) {
                throw new CannotRun("the driver that calls the port does not compile:\n" + failure);
            }
            classpath.add(classes.toString());
        }
        return new Port(settings, List.of(), classpath, javaHome);
    }

    /** Null for a port that uses none. */
    Database database(Path script, String clock) throws Exception {
        return settings.all("database").isEmpty() ? null : new Database(Postgres.of(settings, clock, classpath), script);
    }

    ProcessBuilder launcher(Sheet input, Path work) throws IOException, InterruptedException, CannotRun {
        ProcessBuilder builder = new ProcessBuilder().directory(work.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> !name.equalsIgnoreCase("PATH") && !name.equalsIgnoreCase("SystemRoot"));
        environment.putAll(Map.of("LANG", "C.UTF-8", "HOME", work.toString(), "TMPDIR", work.toString()));
        for (String definition : input.words("locale")) {
            environment.putAll(Locales.variables(definition));
        }
        input.all("env").forEach(pair -> environment.put(pair.get(0), pair.get(1)));
        environment.put("LOCKSTEP_CLOCK", input.word("clock"));

        List<String> words = new ArrayList<>(command);
        if (command.isEmpty()) {
            words.add(javaHome.resolve("bin/java").toString());
            words.addAll(ClockStoppers.jvmOptions());
            words.addAll(input.words("option"));
            String main = settings.word("main");
            // With -jar the driver on the class path would be ignored.
            if (main == null && !Postgres.libraries(settings).isEmpty()) {
                try (JarFile jar = new JarFile(classpath.get(0))) {
                    main = jar.getManifest() == null ? null : jar.getManifest().getMainAttributes().getValue("Main-Class");
                }
            }
            words.addAll(main == null ? List.of("-jar", classpath.get(0)) : List.of("-cp", String.join(File.pathSeparator, classpath), main));
        } else {
            environment.put("LD_PRELOAD", ClockStoppers.LIBRARY);
            environment.merge("LD_LIBRARY_PATH", ClockStoppers.libraryFolder(settings), (own, ours) -> ours + ":" + own);
        }
        words.addAll(input.words("argument"));
        return builder.command(words);
    }
}
