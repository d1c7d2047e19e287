package lockstep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** One case on the port, in a clean folder and a process of its own. */
final class Trial {
    private static final Pattern NOT_STARTED = Pattern.compile(
            "^(Error: (Could not|Main method|Unable to|Invalid or corrupt|LinkageError|A JNI)|Error occurred during"
                    + "|no main manifest|Unrecognized (VM )?option|Invalid (maximum|initial|thread))", Pattern.MULTILINE);
    private static final Pattern UNCAUGHT = Pattern.compile(
            "^(Exception in thread \"main\"|Traceback \\(most recent call last\\)|Node\\.js v\\d)", Pattern.MULTILINE);
    private static final int SHOWN_ERRORS = 2000;

    private final Port port;
    private final Path scratch;
    private final Sheet input;
    private final Database database;
    private final List<String> differences = new ArrayList<>();

    private Trial(Port port, Path scratch, Sheet input, Database database) {
        this.port = port;
        this.scratch = scratch;
        this.input = input;
        this.database = database;
    }

    /** How the port differs from the COBOL on the case in a folder. An empty list is a pass. */
    static List<String> differences(Port port, Path folder) throws Exception {
        Path scratch = Scratch.folder();
        String clock = new Sheet(folder.resolve("case.txt"), Map.of()).word("clock");
        try (Database database = port.database(folder.resolve("database.sql"), clock)) {
            Map<String, String> places = new HashMap<>(database == null ? Map.of() : database.places());
            places.put("{case}", scratch.resolve("case").toString());
            if (Files.isDirectory(folder.resolve("first-start"))) {
                makeTables(port, folder.resolve("first-start"), places, database);
            }
            if (Files.exists(folder.resolve("rows.sql"))) {
                database.execute(Files.readString(folder.resolve("rows.sql")));
            }
            Trial trial = new Trial(port, scratch, new Sheet(folder.resolve("case.txt"), places), database);
            trial.run();
            return trial.differences;
        } finally {
            Scratch.remove(scratch);
        }
    }

    /** A port that makes its own tables is started once on an empty database. */
    private static void makeTables(Port port, Path folder, Map<String, String> places, Database database) throws Exception {
        Path scratch = Scratch.folder();
        try {
            Map<String, String> own = new HashMap<>(places);
            own.put("{case}", scratch.resolve("case").toString());
            new Trial(port, scratch, new Sheet(folder.resolve("case.txt"), own), database).run();
        } finally {
            Scratch.remove(scratch);
        }
    }

    private void stage() throws IOException, CannotRun {
        for (String folder : input.words("folder")) {
            Files.createDirectories(Path.of(folder));
        }
        for (List<String> file : input.all("input")) {
            Files.write(Path.of(file.get(1)), Files.readAllBytes(input.folder.resolve(file.get(0))));
        }
        for (String path : input.words("unwritable")) {
            if (!Files.exists(Path.of("/dev/full"))) {
                throw new CannotRun("this case fails a write through /dev/full, which this system does not have");
            }
            Files.createSymbolicLink(Path.of(path), Path.of("/dev/full"));
        }
    }

    private void run() throws Exception {
        stage();
        Path stdout = scratch.resolve("stdout");
        Path stderr = scratch.resolve("stderr");
        ProcessBuilder launcher = port.launcher(input, Path.of(input.word("work")));
        String stdin = input.word("stdin");
        launcher.redirectInput((stdin == null ? Files.createFile(scratch.resolve("stdin")) : input.folder.resolve(stdin)).toFile());
        launcher.redirectOutput(stdout.toFile()).redirectError(stderr.toFile());
        Ending ending = port.settings.word("service") == null ? runProcess(launcher, stdout, stderr) : runService(launcher, stdout, stderr);
        if (ending == null) {
            return;
        }
        String errors = new String(Files.readAllBytes(stderr), StandardCharsets.UTF_8);
        int status = ending.status;
        boolean comparesOutputs = compareEnding(ending);
        Results results = new Results(input, stdout);
        boolean fails = input.word("ending").equals("abend") || (!differences.isEmpty() && status != 0);
        if (fails && results.isAnyLeftStale()) {
            differences.clear();
        } else if (comparesOutputs) {
            for (List<String> table : input.all("table")) {
                database.writeTable(table);
            }
            differences.addAll(ending.inReplies);
            if (Conversation.isIn(input) && port.settings.word("service") == null) {
                differences.addAll(new Conversation(port.settings, input).addLines(Files.readAllBytes(stdout)).differences());
            }
            differences.addAll(results.differences());
        }
        if (!differences.isEmpty() && !errors.isBlank()) {
            differences.add("Its standard error:\n" + errors.substring(0, Math.min(errors.length(), SHOWN_ERRORS)).strip());
        }
    }

    /** Null if the port was stopped. */
    private Ending runProcess(ProcessBuilder launcher, Path stdout, Path stderr) throws Exception {
        Process process;
        try {
            process = launcher.start();
        } catch (IOException refused) {
            throw new CannotRun("the port does not start: " + refused.getMessage());
        }
        String stopped = await(process);
        if (stopped != null) {
            differences.add("The port " + stopped + ", and was stopped");
            return null;
        }
        String errors = new String(Files.readAllBytes(stderr), StandardCharsets.UTF_8);
        String said = errors + new String(Files.readAllBytes(stdout), StandardCharsets.UTF_8);
        int status = process.exitValue();
        // The launcher's own failure must never pass for an abend.
        if (status == 1 && port.settings.word("command") == null && NOT_STARTED.matcher(said).find()) {
            throw new CannotRun("the port does not start: " + said.strip());
        }
        return Ending.ofProcess(status, status == 1 && UNCAUGHT.matcher(errors).find());
    }

    /** Null if the service gave no answer. */
    private Ending runService(ProcessBuilder launcher, Path stdout, Path stderr) throws Exception {
        try {
            return new Requests(port.settings, input).send(launcher, scratch.resolve("case"), stdout, stderr, database);
        } catch (Requests.NoAnswer none) {
            differences.add("The service " + none.getMessage());
            return null;
        }
    }

    /** Null if the port ended by itself. */
    private String await(Process process) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(port.settings.word("seconds")));
        try {
            while (!process.waitFor(200, TimeUnit.MILLISECONDS)) {
                if (System.nanoTime() > deadline) {
                    return "does not end";
                }
                if (bytesWritten() > Long.parseLong(port.settings.word("output_bytes"))) {
                    return "writes more than the output limit";
                }
            }
            return null;
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
    }

    private long bytesWritten() {
        try {
            return Scratch.filesUnder(scratch).stream().mapToLong(file -> file.toFile().length()).sum();
        } catch (IOException | UncheckedIOException removedMeanwhile) {
            return 0;
        }
    }

    /** Returns whether the port ended so that its outputs mean something. */
    private boolean compareEnding(Ending actual) {
        int status = actual.status;
        List<String> codes = port.settings.words("abend_codes");
        boolean isListed = port.settings.all("abend_codes").isEmpty() ? status != 0 && status != 4 && status != 8 : codes.contains("" + status);
        boolean abends = actual.fails || isListed;
        // The endings after the first are those of other ways of filling the storage that the COBOL never sets.
        List<String> own = input.all("ending").get(0);
        for (List<String> ending : input.all("ending")) {
            if (ending.get(0).equals("abend") ? abends : actual.hasReturnCode(Integer.parseInt(ending.get(1)))) {
                return ending.get(0).equals(own.get(0));
            }
        }
        differences.add("How it ends: expected " + own.get(2) + ", actual " + actual.words);
        return !abends && !own.get(0).equals("abend");
    }
}
