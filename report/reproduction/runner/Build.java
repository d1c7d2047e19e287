package lockstep;

import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes of a portfolio, from javac or from its own build command, which runs in a copy. */
final class Build {
    /** Programs that are built alike share one build. */
    private static final Map<List<Object>, Build> BUILT = new HashMap<>();
    private static final List<String> USUAL_CLASSES = List.of("target/classes", "build/classes/java/main", "build/resources/main");

    private Path base;
    private final Path classes = Scratch.folder();
    private final List<Path> sources = new ArrayList<>();
    private String errors = "";

    private Build(Path portfolio) throws IOException {
        base = portfolio.toAbsolutePath();
    }

    static synchronized Build of(Sheet settings, Path portfolio, Path javaHome) throws IOException, InterruptedException, CannotRun {
        List<String> command = settings.words("build");
        List<Object> key = List.of(portfolio, javaHome, command, settings.words("sources"), settings.words("classpath"));
        if (!BUILT.containsKey(key)) {
            Build build = new Build(portfolio);
            if (command.isEmpty()) {
                build.compileSources(settings, javaHome);
            } else {
                build.runInCopy(command);
            }
            BUILT.put(key, build);
        }
        return BUILT.get(key);
    }

    /** A port runs in the folder of its case, so a word of its command that names a file gets its whole path. */
    String whole(String word, boolean isProgram) {
        File file = new File(word).isAbsolute() ? new File(word) : new File(base.toFile(), word);
        return !word.isEmpty() && (isProgram ? file.isFile() && file.canExecute() : file.exists()) ? file.getPath() : word;
    }

    List<String> classpath(Sheet settings) throws IOException, CannotRun {
        List<String> entries = new ArrayList<>(expand(settings.words("jar")));
        if (entries.isEmpty() && settings.word("jar") != null) {
            throw new CannotRun("there is no " + settings.word("jar") + " in " + base);
        }
        entries.add(classes.toString());
        sources.forEach(source -> entries.add(source.toString()));
        boolean isUsual = settings.word("classpath") == null && settings.word("build") != null;
        entries.addAll(expand(isUsual ? USUAL_CLASSES : settings.words("classpath")));
        String own = settings.word("class");
        if (own != null && !errors.isEmpty() && !Files.exists(classes.resolve(own.replace('.', '/') + ".class"))) {
            throw new CannotRun("the port does not compile:\n" + errors);
        }
        return entries;
    }

    private List<String> expand(List<String> patterns) throws IOException {
        List<String> paths = new ArrayList<>();
        for (String pattern : patterns) {
            int cut = pattern.lastIndexOf('/') + 1;
            Path folder = base.resolve(pattern.substring(0, cut));
            String name = pattern.substring(cut);
            if (!name.contains("*") && Files.exists(folder.resolve(name))) {
                paths.add(folder.resolve(name).toString());
            } else if (Files.isDirectory(folder)) {
                String glob = name.equals("*") ? "*.jar" : name.replaceAll("[?\\[\\]{}\\\\]", "\\\\$0");
                try (DirectoryStream<Path> matches = Files.newDirectoryStream(folder, glob)) {
                    List<String> found = new ArrayList<>();
                    matches.forEach(match -> found.add(match.toString()));
                    found.stream().sorted().forEach(paths::add);
                }
            }
        }
        return paths;
    }

    private void runInCopy(List<String> command) throws IOException, InterruptedException, CannotRun {
        Path copy = Scratch.folder();
        copyInto(base, copy);
        base = copy;
        List<String> words = new ArrayList<>(command);
        words.set(0, whole(words.get(0), true));
        String failure = Scratch.failureOf(words, copy);
        if (failure != null) {
            throw new CannotRun("the port does not build with " + String.join(" ", command) + ":\n" + failure);
        }
    }

    private static void copyInto(Path from, Path to) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(from)) {
            for (Path entry : entries) {
                Path twin = to.resolve(entry.getFileName());
                if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    Files.copy(entry, twin, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
                } else if (!entry.endsWith(".git") && !to.startsWith(entry) && !Files.exists(entry.resolve("pipeline_state.json"))) {
                    copyInto(entry, Files.createDirectory(twin));
                }
            }
        }
    }

    /** Ports often share a folder, so files with errors are left out until the rest goes through. */
    private void compileSources(Sheet settings, Path javaHome) throws IOException, InterruptedException, CannotRun {
        List<Path> files = new ArrayList<>();
        for (String pattern : settings.words("sources")) {
            List<String> found = expand(List.of(pattern));
            if (found.isEmpty()) {
                throw new CannotRun("there is no " + pattern + " in " + base + ". Name the folder that holds lockstep.yaml");
            }
            for (String folder : found) {
                Path source = Path.of(folder).toRealPath();
                sources.add(source);
                Scratch.filesUnder(source).stream().filter(file -> isSource(source.relativize(file), file)).forEach(files::add);
            }
        }
        List<String> libraries = expand(settings.words("classpath"));
        libraries.addAll(expand(Postgres.DRIVERS));
        libraries.addAll(settings.words("libraries"));
        while (!files.isEmpty()) {
            String failure = compile(javaHome, files, libraries, classes);
            if (failure == null) {
                return;
            }
            errors += failure;
            if (!files.removeIf(file -> failure.lines().anyMatch(line -> line.startsWith(file + ":") && line.contains(": error: ")))) {
                throw new CannotRun("the port does not compile:\n" + errors);
            }
        }
    }

    private static boolean isSource(Path relative, Path file) {
        boolean isHidden = (File.separator + relative).contains(File.separator + ".");
        return !isHidden && file.toString().endsWith(".java") && !file.endsWith("module-info.java");
    }

    /** Returns null, or what javac said. */
    static String compile(Path javaHome, List<Path> files, List<String> classpath, Path classes) throws IOException, InterruptedException, CannotRun {
        List<String> words = new ArrayList<>(List.of("-nowarn", "-Xmaxerrs", "10000", "-encoding", encodingOf(files)));
        words.addAll(List.of("-d", classes.toString(), "-cp", classes + File.pathSeparator + String.join(File.pathSeparator, classpath)));
        files.forEach(file -> words.add(file.toString()));
        words.replaceAll(word -> '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
        Path folder = Scratch.folder();
        Files.write(folder.resolve("arguments"), words);
        String javac = javaHome.resolve("bin/javac").toString();
        return Scratch.failureOf(List.of(javac, "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en", "@arguments"), folder);
    }

    private static String encodingOf(List<Path> files) throws IOException {
        try {
            for (Path file : files) {
                Files.readString(file);
            }
            return "UTF-8";
        } catch (CharacterCodingException notUnicode) {
            return "windows-31j";
        }
    }
}
