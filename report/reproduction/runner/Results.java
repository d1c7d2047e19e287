package lockstep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a port has left behind in one case, beside what its files held at the start. */
final class Results {
    private final Sheet input;
    private final Path stdout;

    Results(Sheet input, Path stdout) {
        this.input = input;
        this.stdout = stdout;
    }

    /** Null for a path at which the case puts no file. */
    private String atStart(String path) throws IOException {
        for (List<String> file : input.all("input")) {
            if (file.get(1).equals(path)) {
                return Output.read(input.folder.resolve(file.get(0)));
            }
        }
        return null;
    }

    /** Whether the port has not touched some file that it need not overwrite. */
    boolean isAnyLeftStale() throws IOException {
        for (String path : input.words("may_refuse")) {
            if (atStart(path).equals(Output.read(Path.of(path)))) {
                return true;
            }
        }
        return false;
    }

    List<String> differences() throws IOException {
        List<String> found = new ArrayList<>();
        for (List<String> output : input.all("output")) {
            found.addAll(differences(output));
        }
        return found;
    }

    private List<String> differences(List<String> output) throws IOException {
        String name = output.get(0);
        String path = output.get(1);
        String before = atStart(path);
        String written = Output.read(path.isEmpty() ? stdout : Path.of(path));
        boolean startsAsBefore = before != null && written != null && written.startsWith(before);
        if (input.words("read").contains(path) && startsAsBefore && written.equals(before)) {
            return List.of();
        }
        for (List<String> given : input.about("unchanged", path)) {
            if (written == null ? given.get(1).equals("optional") : written.equals(Output.read(input.folder.resolve(given.get(0))))) {
                return List.of();
            }
        }
        if (input.words("keeps_row").contains(path) && written == null) {
            return List.of(name + ": the row that an earlier run left is gone, and the COBOL keeps it");
        }
        if (input.words("keeps").contains(path)) {
            return startsAsBefore
                    ? againstAnyForm(output, written.substring(before.length()))
                    : List.of(name + ": what an earlier run left is gone, and the COBOL keeps it");
        }
        List<String> found = againstAnyForm(output, written);
        boolean isStale = !found.isEmpty() && startsAsBefore && input.words("replaces").contains(path);
        return isStale ? List.of(name + ": what an earlier run left is still there, and the COBOL starts the file afresh") : found;
    }

    private List<String> against(List<String> form, String written) throws IOException {
        boolean isMapped = !input.about("rows", form.get(0)).isEmpty();
        return isMapped ? new MappedOutput(input, form).differences(written) : new Output(input, form).differences(written);
    }

    /** An output has a further form for each way of filling unset storage that changes it. The closest one counts. */
    private List<String> againstAnyForm(List<String> output, String written) throws IOException {
        List<String> fewest = against(output, written);
        for (List<String> form : input.about("otherwise", output.get(0))) {
            List<String> found = against(form, written);
            if (found.size() < fewest.size()) {
                fewest = found;
            }
        }
        return fewest;
    }
}
