package lockstep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Holds one output that the port keeps as delimited text, as JSON or with its own layout to the COBOL's, value by value. */
final class MappedOutput {
    private static final int SHOWN = 5;

    private final String name;
    private final boolean isKeyed;
    private final Rows rows;
    private final List<List<Cell>> records = new ArrayList<>();

    /** The words are: name, path, a sample of the file, "rows", the number of records, Java's name for the encoding. */
    MappedOutput(Sheet input, List<String> words) {
        name = words.get(0);
        List<String> form = input.about("rows", name).get(0);
        isKeyed = form.get(0).equals("any-order");
        rows = new Rows(form.subList(1, form.size()), words.get(5), input.about("port_field", name));
        while (records.size() < Integer.parseInt(words.get(4))) {
            records.add(new ArrayList<>());
        }
        for (List<String> cell : input.about("cell", name)) {
            records.get(Integer.parseInt(cell.get(0)) - 1).add(new Cell(cell.subList(1, cell.size())));
        }
    }

    /** The port's bytes are null if it left no file. */
    List<String> differences(String written) {
        if (written == null) {
            return records.isEmpty() ? List.of() : List.of(name + ": the port left no file");
        }
        List<Map<String, Rows.Value>> actual;
        try {
            actual = rows.read(written);
        } catch (IllegalArgumentException unreadable) {
            return List.of(name + ": " + unreadable.getMessage());
        }
        List<String> found = new ArrayList<>();
        if (actual.size() != records.size()) {
            found.add(name + ": expected " + records.size() + " records, actual " + actual.size());
        }
        for (int at = 0; at < Math.min(records.size(), actual.size()) && found.size() < SHOWN; at++) {
            if (isKeyed) {
                bringForward(actual, at);
            }
            String place = name + ", record " + (at + 1) + ", ";
            difference(at, actual.get(at)).ifPresent(difference -> found.add(place + difference));
        }
        return found;
    }

    /** The rows of a keyed file may come in any order. */
    private void bringForward(List<Map<String, Rows.Value>> actual, int record) {
        int closest = record;
        long fewest = Long.MAX_VALUE;
        for (int at = record; at < actual.size() && fewest > 0; at++) {
            Map<String, Rows.Value> row = actual.get(at);
            long wrong = records.get(record).stream().filter(cell -> cell.difference(row) != null).count();
            if (wrong < fewest) {
                closest = at;
                fewest = wrong;
            }
        }
        Collections.swap(actual, record, closest);
    }

    private Optional<String> difference(int record, Map<String, Rows.Value> row) {
        return records.get(record).stream().map(cell -> cell.difference(row)).filter(Objects::nonNull).findFirst();
    }
}
