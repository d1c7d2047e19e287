package lockstep;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Reads or compiles sources against a port's built classes, request after request, and writes no file. A request is
 * `parse` or `compile`, a line for each source with its name and its text in Base64, and an empty line. The answer is a
 * line of JSON and an empty line. java/java-workbench.ts is the other end.
 *
 * <p>Arguments: the entries of the class path.
 */
public final class Workbench {
    private static final List<String> OPTIONS = List.of("-proc:none", "-implicit:none", "-g", "-parameters", "-nowarn",
            "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");

    private static final class Source extends SimpleJavaFileObject {
        final String name;
        final String text;

        Source(int number, String[] parts) {
            super(URI.create("source:///" + number + ".java"), Kind.SOURCE);
            name = decode(parts[0]);
            text = decode(parts[1]);
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return ("/" + name).endsWith("/" + simpleName + kind.extension);
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return text;
        }
    }

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

    private Workbench(String[] classPath) throws IOException {
        List<File> entries = new ArrayList<>();
        for (String entry : classPath) {
            entries.add(new File(entry));
        }
        files.setLocation(StandardLocation.CLASS_PATH, entries);
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
    }

    private static String decode(String base64) {
        return new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8);
    }

    public static void main(String[] arguments) throws IOException {
        Workbench workbench = new Workbench(arguments);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String verb = input.readLine(); verb != null; verb = input.readLine()) {
            Map<URI, Source> sources = new HashMap<>();
            for (String line = input.readLine(); !line.isEmpty(); line = input.readLine()) {
                Source source = new Source(sources.size(), line.split(" ", -1));
                sources.put(source.toUri(), source);
            }
            System.out.write((Json.of(workbench.answer(verb, sources)) + "\n\n").getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        }
    }

    private ForwardingJavaFileManager<StandardJavaFileManager> writingTo(Map<String, String> classes) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("class:///made.class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
                            }
                        };
                    }
                };
            }
        };
    }

    private Map<String, Object> answer(String verb, Map<URI, Source> sources) throws IOException {
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        Map<String, String> classes = new HashMap<>();
        Map<String, Object> trees = new HashMap<>();
        JavacTask task = (JavacTask) compiler.getTask(null, writingTo(classes), said, OPTIONS, null, sources.values());
        if (verb.equals("compile")) {
            task.call();
        } else {
            Iterable<? extends CompilationUnitTree> units = task.parse();
            task.analyze();
            for (CompilationUnitTree unit : units) {
                trees.put(sources.get(unit.getSourceFile().toUri()).name, new TreeWriter(task, unit).write());
            }
        }
        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : said.getDiagnostics()) {
            if (error.getKind() == Diagnostic.Kind.ERROR) {
                Source source = error.getSource() == null ? null : sources.get(error.getSource().toUri());
                errors.add(Map.of("file", source == null ? "" : source.name, "position", error.getPosition(),
                        "line", error.getLineNumber(), "message", error.getMessage(null)));
            }
        }
        return Map.of("trees", trees, "classes", classes, "errors", errors);
    }
}
